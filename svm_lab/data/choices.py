"""What a user may say about a table. These words are stored in Documents."""

from typing import Literal, TypeAlias

Role: TypeAlias = Literal["number", "category", "ignore"]
Task: TypeAlias = Literal["classes", "quantity"]
Scaling: TypeAlias = Literal["[−1, 1]", "[0, 1]", "unit variance", "none"]
Filling: TypeAlias = Literal["median", "mean"]
