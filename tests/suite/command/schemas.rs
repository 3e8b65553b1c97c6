use super::*;

fn validate(name: &str, json: &Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let schema =
        compiler.compile(&format!("{ROOT}/docs/schemas/{name}.json"), &mut schemas).unwrap();
    schemas.validate(json, schema).map_err(|error| format!("{error:#}"))
}

/// The schemas allow new keys, so that they stay true of later releases. Today's must all be there.
fn assert_described(name: &str, json: &Value) {
    let schema = std::fs::read_to_string(format!("{ROOT}/docs/schemas/{name}.json")).unwrap();
    match json {
        Value::Array(items) => items.iter().take(9).for_each(|item| assert_described(name, item)),
        Value::Object(fields) => fields.iter().for_each(|(key, value)| {
            assert!(
                key.parse::<u64>().is_ok() || schema.contains(&format!("\"{key}\":")),
                "{name}.json lacks {key}"
            );
            assert_described(name, value);
        }),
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
        ("odds", "odds -k 2"),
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
    let reports =
        ["ignores-start-from-2", "chatty", "right", "merges-twice", "crashes"].map(|mistake| {
            ("check".to_owned(), finish(&mut check::check("--runs 100 --format json", mistake), ""))
        });
    for (name, finished) in outputs.chain(reports) {
        let mut json = finished.json();
        assert_eq!(validate(&name, &json), Ok(()));
        assert_described(&name, &json);
        *json
            .pointer_mut(if name.ends_with("export") { "/graph/schema" } else { "/schema" })
            .unwrap() = 3.into();
        assert!(validate(&name, &json).is_err(), "{name}");
    }
}
