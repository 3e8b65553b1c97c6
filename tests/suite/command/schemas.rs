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
        Value::Array(items) => items.iter().take(1).for_each(|item| assert_described(name, item)),
        Value::Object(fields) => fields.iter().for_each(|(key, value)| {
            assert!(schema.contains(&format!("\"{key}\":")), "{name}.json lacks {key}");
            assert_described(name, value);
        }),
        _ => {}
    }
}

#[test]
fn real_output_fits_its_schema_and_damaged_output_does_not() {
    let searches = ["", "-k 0", "-k all", "--memory 1K"].into_iter().flat_map(|options| {
        ["solve", "solve --target 64", "stats", "export", "export --view auto"]
            .map(|command| format!("{command} {options}"))
    });
    let outputs = searches.chain(["play LLU".into()]).map(|args| {
        (args.split(' ').next().unwrap().to_owned(), run(&format!("{args} --format json"), SMALL))
    });
    let reports = ["right", "merges-twice", "crashes"].map(|mistake| {
        ("check".to_owned(), finish(&mut check::check("--runs 100 --format json", mistake), ""))
    });
    for (name, finished) in outputs.chain(reports) {
        let mut json = finished.json();
        assert_eq!(validate(&name, &json), Ok(()));
        assert_described(&name, &json);
        *json.pointer_mut(if name == "export" { "/graph/max_tile" } else { "/schema" }).unwrap() =
            3.into();
        assert!(validate(&name, &json).is_err(), "{name}");
    }
}
