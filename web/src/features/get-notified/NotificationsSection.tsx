/** The setting that turns this browser's notifications on and off, and says when they arrive. */
import { Bell, BellOff } from "lucide-react";
import { useState } from "react";
import { ApiError } from "@/api";
import { useMe } from "@/entities/members/queries";
import { useErrorText } from "@/i18n/errors";
import { ActionButton } from "@/ui/ActionButton";
import { Note } from "@/ui/Note";
import { Section } from "@/ui/Page";
import { useText } from "./strings";
import { CAN_NOTIFY, turnOff, turnOn, useNotificationStatus } from "./subscription";

export function NotificationsSection() {
  const t = useText();
  const describeError = useErrorText();
  const me = useMe();
  const { mode, cause } = useNotificationStatus();
  const [blocked, setBlocked] = useState(false);
  if (!CAN_NOTIFY) return <Section title={t("title")} text={t("unavailable")} />;
  const button =
    mode === "off" ? (
      <ActionButton key="on" icon={Bell} action={async () => setBlocked(!(await turnOn(me.id)))}>
        {t("turnOn")}
      </ActionButton>
    ) : (
      <ActionButton key="off" icon={BellOff} action={() => turnOff(me.id)}>
        {t("turnOff")}
      </ActionButton>
    );
  return (
    <Section title={t("title")} text={t(mode)} action={button}>
      {blocked && <Note tone="warn" text={t("blocked")} />}
      {mode === "open" && cause !== undefined && (
        <Note tone="warn" text={cause instanceof ApiError ? describeError(cause) : t("noPush")} />
      )}
    </Section>
  );
}
