/** Writes the server's OpenAPI document, and the types made from it. With --check, only compares. */
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import process from "node:process";
import openapiTS, { astToString } from "openapi-typescript";

const HEADER = "/** Generated from the server's OpenAPI document by `npm run api`. */\n";

const text = execFileSync("../.venv/bin/python", ["-m", "ally.server.openapi"], {
  encoding: "utf8",
  maxBuffer: 2 ** 24,
});
const document = JSON.parse(text);
// The client adds the prefix, so calls name routes as the docs do.
document.paths = Object.fromEntries(
  Object.entries(document.paths).map(([path, item]) => [path.replace("/api/v1", ""), item]),
);
const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, defaultNonNullable: false };
const files = {
  "../docs/openapi.json": text,
  "src/api/schema.ts": HEADER + astToString(await openapiTS(document, options)),
};

for (const [path, content] of Object.entries(files)) {
  if (!process.argv.includes("--check")) {
    writeFileSync(path, content);
  } else if (readFileSync(path, "utf8") !== content) {
    process.stderr.write(`${path} is stale. Run \`npm run api\` in web/ and commit the result.\n`);
    process.exitCode = 1;
  }
}
