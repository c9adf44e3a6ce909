/** Names a chat service in the reader's language. */
import type { Service } from "./queries";
import { useText } from "./strings";

export function useServiceName(service: Service): string {
  const t = useText();
  return service === "slack" ? "Slack" : t(service);
}
