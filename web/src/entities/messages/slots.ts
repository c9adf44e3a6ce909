/** The components that a page gives to a list of messages, which only decides what goes where. */
import type { ComponentType } from "react";
import type { Message } from "@/api";

export interface MessageRowProps {
  message: Message;
  /** Whether it goes on under the previous message's heading. */
  continued?: boolean;
  /** Whether it is shown inside a thread or a task, where it cannot start a thread of its own. */
  inThread?: boolean;
}

export interface MessageSlots {
  /** Shows one message. */
  Row: ComponentType<MessageRowProps>;
  /** Shows one's own messages that are not yet among those `sent`. */
  Unsent: ComponentType<{ conversationId: string; sent: Message[] }>;
}
