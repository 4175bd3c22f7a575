"""The base of every record that users send or receive."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """A frozen record in which an unknown field is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
