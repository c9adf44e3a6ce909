/** The section of the settings that links to the Feishu bridge's page. */
import { ButtonLink } from "@/ui/Button";
import { Section } from "@/ui/Page";
import { useText } from "./strings";

export function FeishuSection() {
  const t = useText();
  return (
    <Section
      title={t("title")}
      text={t("purpose")}
      action={<ButtonLink to="/settings/feishu">{t("open")}</ButtonLink>}
    />
  );
}
