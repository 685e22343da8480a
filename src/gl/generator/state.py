"""Writes the tables behind glGet, glEnable and glPushAttrib. state.toml explains its input."""

import re
from collections.abc import Iterator
from typing import Any

Description = dict[str, Any]


def _entries(descriptions: list[Description], table: str) -> list[tuple[str, Any]]:
    return [entry for description in descriptions for entry in description[table].items()]


def _gets(descriptions: list[Description], enums: dict[str, int]) -> Iterator[str]:
    yield "Value describedState(GlContext& gl, GLenum name) {"
    yield "  [[maybe_unused]] const int unit = gl.activeTexture;\n  switch (name) {"
    for name, expression in _entries(descriptions, "get"):
        yield f"    case {enums[name]:#x} /* {name} */: return {expression};"
    yield "  }\n  return {};\n}"


def _capabilities(
    function: str, entries: list[tuple[str, Any]], enums: dict[str, int]
) -> Iterator[str]:
    yield f"Capability {function}([[maybe_unused]] GlContext& gl, GLenum name,"
    yield "    [[maybe_unused]] int unit) {\n  switch (name) {"
    for name, entry in entries:
        for i in range(entry.get("count", 1)):
            flag = re.sub(r"\bi\b", str(i), entry["flag"])
            then = entry.get("touch", "nullptr")
            if "then" in entry:
                then = f"inFloatMode<{entry['then']}>"
            yield f"    case {enums[name] + i:#x} /* {name} */: return {{&{flag}, {then}}};"
    yield "  }\n  return {};\n}"


def _capability_list(entries: list[tuple[str, Any]], enums: dict[str, int]) -> Iterator[str]:
    yield "std::span<const CapabilityName> allCapabilities() {"
    yield "  static constexpr CapabilityName kAll[] = {"
    for name, entry in entries:
        units = "kMaxTextureUnits" if re.search(r"\bunit\b", entry["flag"]) else "1"
        yield from (f"    {{{enums[name] + i:#x}, {units}}}," for i in range(entry.get("count", 1)))
    yield "  };\n  return kAll;\n}"


def _saver(part: dict[str, str]) -> str:
    if "save" in part:
        return f"{part['save']}(gl)"
    then = f" {part['then']}(gl);" if "then" in part else ""
    return f"[saved = {part['copy']}](GlContext& gl) {{ {part['copy']} = saved;{then} }}"


def _groups(function: str, entries: list[tuple[str, Any]], enums: dict[str, int]) -> Iterator[str]:
    yield f"std::vector<Action> {function}(GlContext& gl, GLbitfield mask) {{"
    yield "  std::vector<Action> actions;"
    for name, parts in entries:
        for part in parts:
            yield f"  if (mask & {enums[name]:#x} /* {name} */) actions.push_back({_saver(part)});"
    yield "  return actions;\n}"


def state_source(descriptions: list[Description], enums: dict[str, int]) -> Iterator[str]:
    yield '#include "gl/state/tables.h"'
    yield from (f'#include "{path}"' for each in descriptions for path in each["include"])
    yield "namespace helio::gl {"
    yield from _gets(descriptions, enums)
    capabilities = _entries(descriptions, "enable")
    server = [entry for entry in capabilities if not entry[1].get("client")]
    client = [entry for entry in capabilities if entry[1].get("client")]
    yield from _capabilities("findCapability", server, enums)
    yield from _capabilities("findClientCapability", client, enums)
    yield from _capability_list(server, enums)
    yield from _groups("saveGroups", _entries(descriptions, "attrib"), enums)
    yield from _groups("saveClientGroups", _entries(descriptions, "clientAttrib"), enums)
    yield "}"
