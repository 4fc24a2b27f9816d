"""Usage: python ask_again.py ID. Puts the turns of a match's first seat to Lookout again."""

import sys

from lookout import Lookout

import odeon

with odeon.connect() as client:
    comparison = client.replay(sys.argv[1]).ask_again(Lookout(), seat=0)
if found := comparison.difference:
    print(f"after step {found.step} it played {found.recorded}, and now plays {found.now}")
else:
    print(f"it makes all {comparison.agreed} moves again")
