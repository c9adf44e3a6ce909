/** The section of the settings that links to each chat service's page. */
import { useServiceName } from "@/entities/bridges/names";
import { SERVICES, type Service } from "@/entities/bridges/queries";
import { ButtonLink } from "@/ui/Button";
import { Section } from "@/ui/Page";
import { useText } from "./strings";

export function ChatSection() {
  const t = useText();
  return (
    <Section title={t("chatApps")} text={t("purpose")}>
      <div className="flex flex-wrap gap-2">
        {SERVICES.map((service) => (
          <ServiceLink key={service} service={service} />
        ))}
      </div>
    </Section>
  );
}

function ServiceLink({ service }: { service: Service }) {
  const t = useText();
  const name = useServiceName(service);
  return <ButtonLink to={`/settings/${service}`}>{t("open", { name })}</ButtonLink>;
}
