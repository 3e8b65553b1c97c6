"""Validates JSON against the schemas in the folder that the first argument names.

Standard input holds a JSON list of pairs. Each pair has the name of a schema and a document. For
each pair, the program prints one line: "valid", or the reason why the document is not valid.
"""

import json
import sys
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from referencing import Registry, Resource

schemas = {path.name: json.loads(path.read_bytes()) for path in Path(sys.argv[1]).glob("*.json")}
registry = Registry().with_resources(
    (name, Resource.from_contents(schema)) for name, schema in schemas.items()
)
for schema in schemas.values():
    Draft202012Validator.check_schema(schema)
for name, document in json.load(sys.stdin):
    validator = Draft202012Validator(schemas[f"{name}.json"], registry=registry)
    error = best_match(validator.iter_errors(document))
    print("valid" if error is None else f"{name} at {error.json_path}: {error.message[:200]}")
