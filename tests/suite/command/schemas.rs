use super::*;

fn validate(name: &str, json: &Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema =
        compiler.compile(&format!("{ROOT}/docs/schemas/{name}.json"), &mut schemas).unwrap();
    schemas.validate(json, schema).map_err(|error| format!("{error:#}"))
}

/// The schemas allow new keys, so that they stay true of later releases. Today's must all be there,
/// each in its own place.
fn assert_described(root: &Value, schema: &Value, json: &Value, place: &str) {
    fn parts<'s>(root: &'s Value, schema: &'s Value) -> Vec<&'s Value> {
        let referred =
            schema["$ref"].as_str().and_then(|link| root.pointer(link.split_once('#')?.1));
        let lists = ["allOf", "anyOf", "oneOf"]
            .into_iter()
            .filter_map(|key| schema[key].as_array())
            .flatten();
        let branches = ["then", "else"].into_iter().filter_map(|key| schema.get(key));
        let inner = referred.into_iter().chain(lists).chain(branches);
        std::iter::once(schema).chain(inner.flat_map(|part| parts(root, part))).collect()
    }
    let parts = parts(root, schema);
    match json {
        Value::Array(items) => {
            let schema = parts.iter().find_map(|part| part.get("items")).unwrap_or(&Value::Null);
            items.iter().take(9).for_each(|item| assert_described(root, schema, item, place));
        }
        Value::Object(fields) => {
            for (key, value) in fields {
                let named = parts.iter().filter_map(|part| part["properties"].get(key));
                let others = parts.iter().filter_map(|part| part.get("additionalProperties"));
                let schema =
                    named.chain(others).next().unwrap_or_else(|| panic!("{place} lacks {key}"));
                assert_described(root, schema, value, &format!("{place}/{key}"));
            }
        }
        _ => {}
    }
}

#[test]
fn real_output_fits_its_schema_and_damaged_output_does_not() {
    let searches = ["", "-k 0", "-k all", "--memory 1K"].into_iter().flat_map(|options| {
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
        commands.map(|command| format!("{command} {options}"))
    });
    let outputs = searches.chain(["play LLU".into()]).map(|args| {
        (args.split(' ').next().unwrap().to_owned(), run(&format!("{args} --format json"), SMALL))
    });
    let others = [
        ("summary", "stats --summary"),
        ("trace", "trace"),
        ("trace", "trace --memory 1K"),
        ("trace-compare", "trace --compare"),
        ("trace-compare", "trace --compare --memory 1K"),
        ("odds", "odds -k 2"),
        ("play", "play ULDDR --spawn"),
        ("odds", "odds --new 2x2 --goal 32"),
        ("odds", "odds --new 3x3 --memory 1K"),
        ("game-stats", "stats --spawn -k 2"),
        ("game-stats", "stats --spawn --new 2x2"),
        ("game-export", "export --spawn -k 1"),
        ("game-export", "export --spawn --new 2x2 --goal 8"),
    ];
    let outputs = outputs.chain(
        others.map(|(name, args)| (name.to_owned(), run(&format!("{args} --format json"), SMALL))),
    );
    let censuses = ["--size 2 -k all", "--size 5 --sample 3", "--size 3 --memory 1K"]
        .map(|args| ("census".to_owned(), run(&format!("census {args} --format json"), "")));
    let reports =
        ["ignores-start-from-2", "chatty", "right", "merges-twice", "shy-of-16", "crashes"].map(
            |mistake| {
                (
                    "check".to_owned(),
                    finish(&mut check::check("--runs 100 --format json", mistake), ""),
                )
            },
        );
    for (name, finished) in outputs.chain(censuses).chain(reports) {
        let mut json = finished.json();
        assert_eq!(validate(&name, &json), Ok(()));
        let schema = std::fs::read(format!("{ROOT}/docs/schemas/{name}.json")).unwrap();
        let mut schema: Value = serde_json::from_slice(&schema).unwrap();
        let common: Value =
            serde_json::from_str(include_str!("../../../docs/schemas/common.json")).unwrap();
        for (key, definition) in common["$defs"].as_object().unwrap() {
            schema["$defs"][key] = definition.clone();
        }
        assert_described(&schema, &schema, &json, &name);
        *json
            .pointer_mut(if name.ends_with("export") || name == "trace" {
                "/graph/schema"
            } else {
                "/schema"
            })
            .unwrap() = 3.into();
        assert!(validate(&name, &json).is_err(), "{name}");
    }
}
