//! Checks the command's JSON output against the JSON Schema files in `docs/schemas`.

use super::*;

fn read_schema(name: &str) -> Value {
    let bytes = std::fs::read(format!("{ROOT}/docs/schemas/{name}.json")).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

/// Reads a schema, and copies the shared definitions of `common.json` into it. Every `$ref` can then
/// be looked up in the returned value.
fn read_schema_with_common_definitions(name: &str) -> Value {
    let mut schema = read_schema(name);
    for (key, definition) in read_schema("common")["$defs"].as_object().unwrap() {
        schema["$defs"][key] = definition.clone();
    }
    schema
}

/// Returns `schema` and all the schemas that it includes through keywords such as `$ref` and `allOf`.
/// They all describe the same JSON value. `root` is the document in which a `$ref` is looked up.
fn with_included_schemas<'s>(root: &'s Value, schema: &'s Value) -> Vec<&'s Value> {
    let mut included = Vec::new();
    if let Some((_, pointer)) = schema["$ref"].as_str().and_then(|link| link.split_once('#')) {
        included.extend(root.pointer(pointer));
    }
    for keyword in ["allOf", "anyOf", "oneOf"] {
        included.extend(schema[keyword].as_array().into_iter().flatten());
    }
    for keyword in ["then", "else"] {
        included.extend(schema.get(keyword));
    }
    let mut all = vec![schema];
    for part in included {
        all.extend(with_included_schemas(root, part));
    }
    all
}

/// Asserts that `schema` describes every key of `json`, at every level. `location` names `json` in the
/// failure message.
///
/// Validation alone would not notice a missing description. The schemas allow unknown keys, so that a
/// later release can add keys.
fn assert_every_key_is_described(root: &Value, schema: &Value, json: &Value, location: &str) {
    /// The items of an array are alike, so checking this many of them is enough.
    const ITEMS_TO_CHECK: usize = 9;
    let parts = with_included_schemas(root, schema);
    match json {
        Value::Array(items) => {
            let schema = parts.iter().find_map(|part| part.get("items")).unwrap_or(&Value::Null);
            for item in items.iter().take(ITEMS_TO_CHECK) {
                assert_every_key_is_described(root, schema, item, location);
            }
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                let of_this_key = parts.iter().find_map(|part| part["properties"].get(key));
                let of_any_key = parts.iter().find_map(|part| part.get("additionalProperties"));
                let Some(schema) = of_this_key.or(of_any_key) else {
                    panic!("the schema of {location} does not describe the key {key}");
                };
                assert_every_key_is_described(root, schema, value, &format!("{location}/{key}"));
            }
        }
        _ => {}
    }
}

/// Runs the command with `args` on the board `SMALL`, and returns its JSON output.
fn json_of(args: &str) -> Value {
    run(&format!("{args} --format json"), SMALL).json()
}

/// Returns the JSON of complete and stopped searches, each with the name of its schema.
fn outputs_of_searches() -> Vec<(&'static str, Value)> {
    let commands = [
        "solve",
        "solve --target 64",
        "solve --all",
        "solve --to examples/boards/small.txt",
        "stats",
        "stats --detail",
        "export",
        "export --view auto",
        "export --no-boards --edges all",
    ];
    let mut outputs = Vec::new();
    for command in commands {
        let schema = command.split(' ').next().unwrap();
        for options in ["", "-k 0", "-k all", "--memory 1K"] {
            outputs.push((schema, json_of(&format!("{command} {options}"))));
        }
    }
    outputs
}

/// Returns some JSON of every command, each with the name of its schema.
fn outputs_of_every_command() -> Vec<(&'static str, Value)> {
    let schemas_and_commands = [
        ("summary", "stats --summary"),
        ("trace", "trace"),
        ("trace", "trace --memory 1K"),
        ("trace-compare", "trace --compare"),
        ("trace-compare", "trace --compare --memory 1K"),
        ("census", "census --size 2 -k all"),
        ("census", "census --size 5 --sample 3"),
        ("census", "census --size 3 --memory 1K"),
        ("play", "play LLU"),
        ("play", "play ULDDR --spawn"),
        ("odds", "odds -k 2"),
        ("odds", "odds --new 2x2 --goal 32"),
        ("odds", "odds --new 3x3 --memory 1K"),
        ("game-stats", "stats --spawn -k 2"),
        ("game-stats", "stats --spawn --new 2x2"),
        ("game-export", "export --spawn -k 1"),
        ("game-export", "export --spawn --new 2x2 --goal 8"),
    ];
    let mut outputs = outputs_of_searches();
    outputs.extend(schemas_and_commands.map(|(schema, command)| (schema, json_of(command))));
    for mistake in
        ["ignores-start-from-2", "chatty", "right", "merges-twice", "shy-of-16", "crashes"]
    {
        let report = finish(&mut check::check("--runs 100 --format json", mistake), "").json();
        outputs.push(("check", report));
    }
    outputs
}

/// Validates each document against its schema. Returns `"valid"` or an error message for each.
fn validate(documents: &[(&str, Value)]) -> Vec<String> {
    let mut python = Command::new("python3");
    python.args(["tests/programs/validate.py", "docs/schemas"]).current_dir(ROOT);
    let verdicts = finish(&mut python, &serde_json::to_string(documents).unwrap()).success();
    assert_eq!(verdicts.lines().count(), documents.len());
    verdicts.lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "needs Python with jsonschema"]
fn the_output_of_every_command_fits_its_schema() {
    let mut outputs = outputs_of_every_command();
    for verdict in validate(&outputs) {
        assert_eq!(verdict, "valid");
    }
    for (name, json) in &outputs {
        let schema = read_schema_with_common_definitions(name);
        assert_every_key_is_described(&schema, &schema, json, name);
    }

    // A wrong version number must make each output invalid. This shows that no schema accepts
    // everything.
    for (name, json) in &mut outputs {
        let is_graph = name.ends_with("export") || *name == "trace";
        let version = if is_graph { "/graph/schema" } else { "/schema" };
        *json.pointer_mut(version).unwrap() = 3.into();
    }
    for ((name, _), verdict) in outputs.iter().zip(validate(&outputs)) {
        assert_ne!(verdict, "valid", "{name}");
    }
}
