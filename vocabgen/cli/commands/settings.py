"""`vocabgen settings`."""

import click

from vocabgen.cli.terminal import show, show_json, show_table, text_or_json


@click.command()
@click.argument("name", required=False)
@click.argument("value", required=False)
@text_or_json
def settings(name: str | None, value: str | None, format_name: str) -> None:
    """Show the settings, show one, or change one."""
    from vocabgen.services.settings import Settings, change, load

    fields = Settings.model_fields
    if name is not None and (name := name.replace("-", "_")) not in fields:
        raise click.UsageError(f"Unknown setting `{name}`. The settings are {', '.join(fields)}.")
    current = load() if name is None or value is None else change(name, value, operator=True)
    if format_name == "json":
        show_json(getattr(current, name) if name else current)
    elif name:
        show(_as_typed(getattr(current, name)))
    else:
        show_table((name, _as_typed(now) or "-", fields[name].description) for name, now in current)


def _as_typed(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return ",".join(value) if isinstance(value, tuple) else str(value or "")
