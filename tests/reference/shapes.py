"""The TypeScript types, written from the schemas that the core's types give."""

import json

from remeld._display.schemas import catalogue

HEADING = """// Generated from the core's types; do not edit. `src/json/shapes.rs` says how to write it anew.
"""
PLAIN = {"integer": "number", "number": "number", "string": "string", "boolean": "boolean", "null": "null"}


def typescript():
    whole, names = catalogue(), {"View", "Move", "ErrorData", "OptionValue"}
    methods = [method for method in whole["methods"] if method["group"] != "PythonCommand"]
    params = {f"{method['name'].title().replace('_', '')}Params": method["params"] for method in methods}
    results = {"type": "object", "properties": {method["name"]: method["result"] for method in methods}}
    results |= {"required": list(results["properties"]), "description": "The result of each of the core's methods."}
    declared = {name: declaration(name, one, names) for name, one in params.items() if one["properties"]}
    declared["Methods"] = declaration("Methods", results, names)
    while missing := names - declared.keys():
        declared |= {name: declaration(name, whole["$defs"][name], names) for name in missing}
    return "\n".join([HEADING, *(declared[name] for name in sorted(declared))])


def declaration(name, schema, names):
    """Adds the definitions that it refers to, to `names`."""
    if "properties" not in schema:
        return f"{comment(schema)}export type {name} = {written(schema, names)};\n"
    members = [
        f"{comment(member, '  ')}  {key}{'' if key in schema.get('required', ()) else '?'}: {written(member, names)};\n"
        for key, member in schema["properties"].items()
    ]
    others = "  [member: string]: unknown;\n" if schema.get("additionalProperties") is True else ""
    return f"{comment(schema)}export interface {name} {{\n{''.join(members)}{others}}}\n"


def comment(schema, indent=""):
    text = schema is not True and schema.get("description")
    return f"{indent}/** {' '.join(text.split())} */\n" if text else ""


def written(schema, names, is_input=False):
    if schema is True:
        return "unknown"
    if "$ref" in schema:
        names.add(name := schema["$ref"].rpartition("/")[2])
        return name
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "anyOf" in schema:
        return " | ".join(written(one, names, is_input=True) for one in schema["anyOf"])
    match schema.get("type"):
        case None:
            return "unknown"
        case list(kinds):
            return " | ".join(written(schema | {"type": kind}, names) for kind in kinds)
        case "array" if "prefixItems" in schema:
            return f"[{', '.join(written(item, names) for item in schema['prefixItems'])}]"
        case "array":
            item = written(schema["items"], names)
            return f"{'readonly ' if is_input else ''}{f'({item})' if ' ' in item else item}[]"
        case "object":
            return f"Record<string, {written(schema.get('additionalProperties', True), names)}>"
    return PLAIN[schema["type"]]
