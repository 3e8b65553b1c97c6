// These tests check that the playground can word every error in English and in Korean. They read
// the Rust source for the list of errors, so a new kind of error fails here until it has a message.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const read = (path) => readFileSync(`../../${path}`, "utf8");
const snakeCase = (name) => name.replace(/\B[A-Z]/g, "_$&").toLowerCase();
const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

const { PROBLEMS, SHAPE_DOUBTS } = runInNewContext(
  `${read("bindings/web/page/problems.js")}; ({ PROBLEMS, SHAPE_DOUBTS })`,
);

/** Returns the name and the field names of each variant of an enum in the library's error_kind.rs. */
function variantsOf(enumName) {
  const source = read("src/input/error_kind.rs");
  const body = source.match(new RegExp(`^pub enum ${enumName} {$(.*?)^}`, "ms"))[1];
  const variants = [...body.matchAll(/^ {4}([A-Z]\w*)(?: {([^}]*)})?/gm)];
  return variants.map(([, name, fields = ""]) => ({
    name: snakeCase(name),
    fields: matches(fields, /^ {8}(\w+):/gm),
  }));
}

/** Checks that `message` has both languages, and that its slots name only the given facts. */
function assertWorded(name, message, facts) {
  assert.ok(message, `${name} has no message`);
  const [english, korean] = message;
  assert.doesNotMatch(english, /[가-힣]|--\w/, name);
  assert.match(korean, /[가-힣]/, name);
  const slots = (text) => [...new Set(matches(text, /{(\w+)/g))].sort();
  assert.deepEqual(slots(korean), slots(english), name);
  for (const slot of slots(english)) assert.ok(facts.includes(slot), `${name} has no ${slot}`);
}

test("every mistake that the library finds in a text has a message in both languages", () => {
  const kinds = variantsOf("SyntaxErrorKind");
  const doubts = variantsOf("ShapeDoubt");
  assert.deepEqual(
    Object.keys(SHAPE_DOUBTS),
    doubts.map(({ name }) => name),
  );
  for (const { name, fields } of kinds) assertWorded(name, PROBLEMS[name], [...fields, "token"]);
  for (const { name } of doubts) assertWorded(name, SHAPE_DOUBTS[name], []);
});

test("every refusal of the engine has a message in both languages, and no message is unused", () => {
  const files = readdirSync("../../bindings/web/src");
  const source = files.map((file) => read(`bindings/web/src/${file}`)).join("");
  const refusals = matches(source, /(?:Refusal|Self)::new\("(\w+)"\)/g);
  const facts = matches(source, /\.with\("(\w+)"/g);
  for (const name of refusals) assertWorded(name, PROBLEMS[name], facts);

  const used = [...refusals, ...variantsOf("SyntaxErrorKind").map(({ name }) => name)];
  assert.deepEqual(new Set(Object.keys(PROBLEMS)), new Set(used));
});
