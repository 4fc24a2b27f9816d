"""The types of the arrays that learners get."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Tensors = NDArray[np.float32]
Masks = NDArray[np.int8]
Integers = NDArray[np.int64]
# "observation" has the tensors, and "action_mask" the masks.
Observations = dict[str, NDArray[Any]]
