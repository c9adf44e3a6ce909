/** The names of an agent's own skills, MCP servers and secrets, as its machine tells them. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { api, ok, type Agent, type SecretName } from "@/api";
import { Badge } from "@/ui/badges";
import { Boundary } from "@/ui/Boundary";
import { Dialog } from "@/ui/Dialog";
import { Row, Rows, Section } from "@/ui/Page";
import { useText } from "./strings";

export function ExtensionsDialog(props: { agent: Agent; onClose: () => void }) {
  const t = useText();
  return (
    <Dialog title={t("title", props.agent)} onClose={props.onClose}>
      <p className="text-sm text-soft">{t("keptOn", props.agent)}</p>
      <Boundary>
        <Lists agent={props.agent} />
      </Boundary>
    </Dialog>
  );
}

function Lists({ agent }: { agent: Agent }) {
  const t = useText();
  const params = { path: { agent_id: agent.id } };
  const { data } = useSuspenseQuery({
    queryKey: ["extensions", agent.id],
    queryFn: () => ok(api.GET("/agents/{agent_id}/extensions", { params })),
    // No event tells of a change, and the person may be coming back from their terminal.
    refetchOnMount: "always",
    refetchOnWindowFocus: "always",
  });
  return (
    <>
      <Section title={t("skills")} text={t("addSkill", agent)}>
        <Names names={data.skills} />
      </Section>
      <Section title={t("servers")} text={t("addServer", agent)}>
        <Names names={data.mcp_servers} />
      </Section>
      <Section title={t("secrets")} text={t("addSecret", agent)}>
        <Rows>
          {data.secrets.map((secret) => (
            <SecretRow key={secret.name} secret={secret} />
          ))}
        </Rows>
      </Section>
    </>
  );
}

function Names({ names }: { names: string[] }) {
  return (
    <Rows>
      {names.map((name) => (
        <Row key={name} title={name} />
      ))}
    </Rows>
  );
}

function SecretRow({ secret }: { secret: SecretName }) {
  const t = useText();
  const recipients = [
    ...secret.mcp_servers.map((name) => t("forServer", { name })),
    ...secret.commands.map((name) => t("forCommand", { name })),
  ];
  return (
    <Row title={secret.name} detail={recipients.join(" · ") || t("forNothing")}>
      {!secret.has_value && <Badge tone="warn">{t("noValue")}</Badge>}
    </Row>
  );
}
