"""Usage: python practice.py [BOT]. Plays Lookout against a built-in bot."""

import sys

from lookout import Lookout

import odeon

opponent = sys.argv[1] if len(sys.argv) > 1 else "random"
with odeon.connect() as client:
    results = client.play("connect_four", [Lookout(), opponent], count=100, seed=1, strict=True)
returns = [result.returns[0] for result in results]
print(f"won {returns.count(1)}, drew {returns.count(0)}, lost {returns.count(-1)}")
