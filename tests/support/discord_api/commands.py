"""Builds a slash command's data from what the bot registered, refusing what an app would."""

from typing import Any

from tests.support.discord_api.model import Attachment, Channel, Role, member_payload

SUBCOMMAND, GROUP = 1, 2
PLAIN_TYPES = {3: (str,), 4: (int,), 5: (bool,), 10: (int, float)}


def command_data(
    command: dict, path: list[str], values: dict[str, Any], channel: Channel, focused: str | None
) -> dict:
    """`path` names the subcommand, if any; `focused` is the option being autocompleted."""
    data = {"id": command["id"], "name": command["name"], "type": 1}
    node, declared = data, _options(command)
    for name in path:
        assert name in declared, f"No subcommand {name!r} among {list(declared)}"
        node["options"] = [{"name": name, "type": declared[name]["type"]}]
        node, declared = node["options"][0], _options(declared[name])
    for name, option in declared.items():
        assert option["type"] not in (SUBCOMMAND, GROUP), f"Name one of {list(declared)}"
        assert focused or name in values or not option.get("required"), f"{name} is required"
    node["options"], resolved = [], {}
    for name, value in values.items():
        assert name in declared, f"No option {name!r} among {list(declared)}"
        option = {"name": name, "type": declared[name]["type"]}
        if name == focused:
            assert declared[name].get("autocomplete"), f"{name} has no autocomplete"
            option |= {"value": value, "focused": True}
        elif option["type"] in PLAIN_TYPES:
            option["value"] = _plain(declared[name], value)
        else:
            option["value"] = _resolve(value, channel, resolved)
        node["options"].append(option)
    return data | ({"resolved": resolved} if resolved else {})


def _options(declaration: dict) -> dict[str, dict]:
    return {option["name"]: option for option in declaration.get("options") or []}


def _plain(option: dict, value: Any) -> Any:
    name = option["name"]
    assert type(value) in PLAIN_TYPES[option["type"]], f"{value!r} is the wrong type for {name}"
    choices = [choice["value"] for choice in option.get("choices") or []]
    assert not choices or value in choices, f"{name} must be one of {choices}"
    size, unit = (len(value), "length") if isinstance(value, str) else (value, "value")
    low, high = option.get(f"min_{unit}", size), option.get(f"max_{unit}", size)
    assert low <= size <= high, f"{name} is out of range"
    return value


def _resolve(value: Any, channel: Channel, resolved: dict) -> str:
    """A person, role or channel travels as its id, with its details beside the options."""
    key = str(value.id)
    if isinstance(value, Attachment):
        resolved.setdefault("attachments", {})[key] = value.payload()
    elif isinstance(value, Role):
        resolved.setdefault("roles", {})[key] = value.payload()
    elif isinstance(value, Channel):
        permissions = {"permissions": str(value.app_permissions.value)}
        resolved.setdefault("channels", {})[key] = value.payload() | permissions
    else:
        resolved.setdefault("users", {})[key] = value.profile
        if channel.guild:
            resolved.setdefault("members", {})[key] = member_payload(value.profile)
    return key
