"""Converts dicts to structs at any depth, before jsii drops the keys that it does not know.

The generated code converts a dict only where it is the direct value of a field. Inside a list it sends the dict as it is,
and the jsii kernel then discards every key that is not the JavaScript name of a field, such as `claim_name`.
"""
import functools
import typing
from collections.abc import Mapping, Sequence


def _is_struct(candidate: object) -> bool:
    return isinstance(candidate, type) and hasattr(candidate, "__jsii_name_mapping__")


@functools.cache
def _get_field_types(struct: type) -> dict[str, object]:
    return {name: typing.get_type_hints(getattr(struct, name).fget)["return"] for name in struct.__jsii_name_mapping__}


def _convert_fields(struct: typing.Any) -> None:
    field_types = _get_field_types(type(struct))
    for name, value in struct._values.items():
        struct._values[name] = _convert(value, field_types[name])


def _convert(value: typing.Any, hint: object) -> object:
    if typing.get_origin(hint) is typing.Union:
        hint = typing.get_args(hint)[0]
    if _is_struct(hint) and isinstance(value, Mapping):
        python_names = {javascript: python for python, javascript in hint.__jsii_name_mapping__.items()}
        fields = {python_names.get(key, key): item for key, item in value.items()}
        return hint(**{name: _convert(item, _get_field_types(hint).get(name)) for name, item in fields.items()})
    if _is_struct(type(value)):
        _convert_fields(value)
    elif typing.get_origin(hint) is list and isinstance(value, Sequence):
        return [_convert(item, typing.get_args(hint)[0]) for item in value]
    return value


def _wrap_constructor(struct: type) -> None:
    initialize = struct.__init__

    @functools.wraps(initialize)
    def initialize_and_convert(self: object, **fields: object) -> None:
        initialize(self, **fields)
        _convert_fields(self)

    struct.__init__ = initialize_and_convert


def install(namespace: Mapping[str, object]) -> None:
    """Makes each struct in a module's namespace convert its fields. An unknown key then raises TypeError."""
    for struct in filter(_is_struct, namespace.values()):
        _wrap_constructor(struct)
