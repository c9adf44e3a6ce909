// The real oidc-provider, with the sign-in page that it leaves to its users. `oidc.py` starts it.
// It reads its clients, people and keys from a file, whenever that has changed.
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const [library, file] = process.argv.slice(2);
const { default: Provider } = await import(pathToFileURL(library));

const PAGE = `<!doctype html><title>Acme ID</title><link rel="icon" href="data:,">
<form method="post"><label>Account <input name="account"></label>
<button>Sign in</button><button name="cancel" value="1">Cancel</button></form>`;

let loaded, provider;

function load(issuer) {
  const written = readFileSync(file, "utf8");
  if (written === loaded) return;
  const { people, configuration } = JSON.parse((loaded = written));
  provider = new Provider(issuer, {
    claims: {
      email: ["email", "email_verified"],
      profile: ["name", "preferred_username"],
      groups: ["groups"],
    },
    cookies: { keys: ["for tests"] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    findAccount: (_, sub) => ({ accountId: sub, claims: () => ({ sub, ...people[sub] }) }),
    ...configuration,
  });
}

async function interact(request, response) {
  if (request.method === "GET") return response.setHeader("content-type", "text/html").end(PAGE);
  const form = new URLSearchParams(await text(request));
  if (form.has("cancel"))
    return provider.interactionFinished(request, response, { error: "access_denied" });
  const { params } = await provider.interactionDetails(request, response);
  const accountId = form.get("account");
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  const result = { login: { accountId }, consent: { grantId: await grant.save() } };
  return provider.interactionFinished(request, response, result);
}

const server = createServer((request, response) => {
  load(`http://localhost:${server.address().port}`);
  const answer = request.url.startsWith("/interaction/") ? interact : provider.callback();
  return answer(request, response);
});
server.listen(0, "127.0.0.1", () => console.log(`Listening on ${server.address().port}.`));
