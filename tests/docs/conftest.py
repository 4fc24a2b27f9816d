import sys
from pathlib import Path

# For `free_port`.
sys.path.append(str(Path(__file__).parents[1] / "cluster"))
