"""Finds where a schema would break a client that was written for an earlier one."""

_PROSE = ("description", "title")


def breaks(released, current):
    """Yields a line for each break. New messages and new fields are none."""
    old, new = released["$defs"], current["$defs"]
    sent, received = _reachable(old, "ClientFrame"), _reachable(old, "ServerFrame")
    for name, before in old.items():
        if name not in new:
            yield f"{name} has gone"
        elif "discriminator" in before:
            now = new[name]["discriminator"]["mapping"]
            for tag, target in before["discriminator"]["mapping"].items():
                if now.get(tag) != target:
                    yield f"{name} has lost {tag}"
        elif "properties" in before:
            yield from _field_breaks(name, before, new[name], name in sent, name in received)
        elif _shape(before) != _shape(new[name]):
            yield f"{name} has changed"


def _field_breaks(name, before, now, sent, received):
    for field, kind in before["properties"].items():
        if field not in now["properties"]:
            yield f"{name}.{field} has gone"
            continue
        shape = _shape(now["properties"][field])
        loosened = field in before["required"] and field not in now["required"]
        if loosened and not received:  # a client that always gives it loses nothing
            shape.pop("default", None)
        elif loosened:
            yield f"{name}.{field} is no longer required"
        if _shape(kind) != shape:
            yield f"{name}.{field} has changed"
    if sent:
        for field in set(now["required"]) - set(before["required"]):
            yield f"{name}.{field} is newly required"


def _safe_shapes(kind, sent):
    """The server may stop sending a null, since a client must be ready for the other case."""
    cases = [case for case in kind.get("anyOf", []) if case != {"type": "null"}]
    return _shape([kind, *(cases if len(cases) == 1 and not sent else [])])


def _shape(node):
    if isinstance(node, dict):
        return {key: _shape(value) for key, value in node.items() if key not in _PROSE}
    return [_shape(item) for item in node] if isinstance(node, list) else node


def _reachable(parts, name):
    return {name}.union(*(_reachable(parts, other) for other in _references(parts[name])))


def _references(node):
    if isinstance(node, dict):
        if "$ref" in node:
            yield node["$ref"].rpartition("/")[2]
        node = list(node.values())
    for item in node if isinstance(node, list) else ():
        yield from _references(item)
