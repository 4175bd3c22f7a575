"""The settings that last between runs."""

import os
import re
from typing import Annotated

from pydantic import Field, ValidationError, field_validator

from vocabgen.errors import InputError
from vocabgen.items import Model, explain
from vocabgen.passages.online import Policy
from vocabgen.store import settings as store
from vocabgen.store.database import reading

ENVIRONMENT = {"contact": "VOCABGEN_CONTACT", "allowed_hosts": "VOCABGEN_ALLOWED_HOSTS"}
# Whoever sets this can make the server read from its own network.
OPERATOR_ONLY = frozenset({"allowed_hosts"})

_CONTACT = re.compile(r"https?://[^\s()]+|[^\s()@]+@[^\s()@]+\.[^\s()@]+")
_HOST = re.compile(r"(?:[a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::\d{1,5})?|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*")


class Settings(Model):
    """What the operator has chosen."""

    open_only: bool = Field(False, description="Keep to openly licensed texts.")
    screen: bool = Field(True, description="Screen library passages for adult content.")
    contact: Annotated[str, Field(max_length=200)] | None = Field(
        None, description="Your URL or e-mail address, sent to sites in the User-Agent."
    )
    allowed_hosts: tuple[str, ...] = Field(
        (), description="Local or private hosts that may be fetched, as host or host:port."
    )

    @field_validator("contact")
    @classmethod
    def _url_or_address(cls, value: str | None) -> str | None:
        value = (value or "").strip()
        if value and not (value.isascii() and value.isprintable() and _CONTACT.fullmatch(value)):
            raise ValueError("give a URL or an e-mail address, in ASCII")
        return value or None

    @field_validator("allowed_hosts", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        return value.replace(",", " ").split() if isinstance(value, str) else value

    @field_validator("allowed_hosts")
    @classmethod
    def _host_names(cls, hosts: tuple[str, ...]) -> tuple[str, ...]:
        for host in hosts:
            if not _HOST.fullmatch(host.lower()):
                raise ValueError(f"{host} is not a host or host:port, such as wiki.school:8080")
        return tuple(host.lower() for host in hosts)

    @property
    def policy(self) -> Policy:
        """The terms for fetching."""
        return Policy(contact=self.contact, allowed_hosts=self.allowed_hosts)


def load() -> Settings:
    """The stored settings, with the environment's laid over them."""
    with reading() as connection:
        stored = {name: store.read(connection, name) for name in Settings.model_fields}
    values = {name: value for name, value in stored.items() if value is not None}
    for name, variable in ENVIRONMENT.items():
        if value := os.environ.get(variable):
            values[name] = _checked(name, value, variable)
    return Settings.model_validate(values)


def change(name: str, value: object, operator: bool = False) -> Settings:
    """Store one setting, and return them all. Only the command line may say it is `operator`."""
    name = name.replace("-", "_")
    if name not in Settings.model_fields:
        raise InputError(
            "unknown-setting",
            f"Unknown setting `{name}`. The settings are {', '.join(Settings.model_fields)}.",
        )
    if name in OPERATOR_ONLY and not operator:
        raise InputError("operator-only", f"`{name}` can be set only on the command line.")
    if name in ENVIRONMENT and os.environ.get(ENVIRONMENT[name]):
        raise InputError(
            "set-by-environment", f"`{name}` is set by {ENVIRONMENT[name]}. Change it there."
        )
    store.put(name, _checked(name, value, name))
    return load()


def _checked(name: str, value: object, label: str) -> object:
    try:
        return getattr(Settings.model_validate({name: value}), name)
    except ValidationError as error:
        raise explain({**error.errors()[0], "loc": (label,)}, Settings) from None
