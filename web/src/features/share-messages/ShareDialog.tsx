/** The "Share / Forward" dialog, which sends attributed quotes of messages, with a note. */
import { useRef, useState, type KeyboardEvent } from "react";
import type { Conversation, Message, Preview } from "@/api";
import { newClientId } from "@/api/clientId";
import { shareQuotes } from "@/entities/messages/actions";
import { MessageSnippet } from "@/entities/messages/MessageSnippet";
import { MentionPicker } from "@/features/pick-mention/MentionPicker";
import { useMentionPicker } from "@/features/pick-mention/useMentionPicker";
import { ContextHint, RootWithheld, WakeHint } from "@/features/preview-wakes/hints";
import { useHintText } from "@/features/preview-wakes/strings";
import { usePreview } from "@/features/preview-wakes/usePreview";
import { ActionButton } from "@/ui/ActionButton";
import { isComposing } from "@/ui/device";
import { Dialog } from "@/ui/Dialog";
import { CheckField, SelectField } from "@/ui/fields";
import { Form, type FieldReader } from "@/ui/Form";
import { Note } from "@/ui/Note";
import { isSendKey, TextBox } from "@/ui/TextBox";
import { toast } from "@/ui/toast";
import { useDestinations, type Destination } from "./destinations";
import { useText } from "./strings";

const MAX_SHOWN = 3;

interface Props {
  messages: Message[];
  excerpt?: string;
  from: Conversation;
  onShared: () => void;
  onClose: () => void;
}

export function ShareDialog(props: Props) {
  const t = useText();
  const destinations = useDestinations(props.from, props.messages);
  const [destinationId, setDestinationId] = useState(destinations[0]?.id);
  const destination = destinations.find(({ id }) => id === destinationId) ?? destinations[0];
  return (
    <Dialog title={t("share")} onClose={props.onClose}>
      {destination ? (
        <ShareForm {...props} {...{ destination, destinations }} onDestination={setDestinationId} />
      ) : (
        <Note tone="neutral" text={t("noTarget")} />
      )}
    </Dialog>
  );
}

function ShareForm(
  props: Props & {
    destination: Destination;
    destinations: Destination[];
    onDestination: (id: string) => void;
  },
) {
  const { messages, destination, destinations } = props;
  const t = useText();
  const [note, setNote] = useState("");
  const [whole, setWhole] = useState(false);
  const [key] = useState(newClientId);
  const preview = usePreview(destination, { text: note }, true);
  const excerpt = whole ? undefined : props.excerpt;

  async function share(field: FieldReader) {
    await shareQuotes(destination.id, {
      message_ids: messages.map(({ id }) => id),
      note: note.trimEnd(),
      excerpt,
      combine: field("combine") !== "",
      confirm_broadcast: field("confirm_broadcast") !== "",
      client_id: key,
    });
    if (destination.id !== props.from.id) toast(t("shared", { destination: destination.label }));
  }

  return (
    <Form submit={t("send")} action={share} onDone={props.onShared} onCancel={props.onClose}>
      <Sources messages={messages} excerpt={excerpt} />
      <SelectField
        label={t("destination")}
        hint={destination.home_id === props.from.home_id ? undefined : t("otherReaders")}
        options={destinations.map(({ id, label }) => [id, label])}
        value={destination.id}
        onChange={(event) => props.onDestination(event.target.value)}
      />
      {props.excerpt && (
        <CheckField label={t("onlyExcerpt")} checked={!whole} onChange={() => setWhole(!whole)} />
      )}
      {messages.length > 1 && (
        <CheckField name="combine" label={t("combine")} hint={t("combineHint")} />
      )}
      <div className="flex flex-col gap-2">
        <NoteBox destination={destination} note={note} onChange={setNote} />
        <ContextHint place={destination} />
        <WakeHint preview={preview} />
      </div>
      <Warnings preview={preview} destination={destination} messages={messages} />
    </Form>
  );
}

function Sources({ messages, excerpt }: Pick<Props, "messages" | "excerpt">) {
  const t = useText();
  const hidden = messages.length - MAX_SHOWN;
  return (
    <div className="flex flex-col gap-2">
      {messages.slice(0, MAX_SHOWN).map((message) => (
        <MessageSnippet key={message.id} message={message} text={excerpt} />
      ))}
      {hidden > 0 && <p className="text-sm text-faint">{t("moreSources", { count: hidden })}</p>}
    </div>
  );
}

function NoteBox(props: {
  destination: Destination;
  note: string;
  onChange: (note: string) => void;
}) {
  const t = useText();
  const box = useRef<HTMLTextAreaElement>(null);
  const picker = useMentionPicker(props.destination, box, props.note, props.onChange);

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent) || picker.takeKey(event)) return;
    if (!isSendKey(event)) return;
    event.preventDefault();
    box.current?.form?.requestSubmit();
  }

  return (
    <div className="relative flex rounded-md border border-line-strong px-2.5 py-0.5 shadow-control focus-within:border-accent *:[ul]:max-h-36">
      <MentionPicker picker={picker} />
      <TextBox
        ref={box}
        value={props.note}
        aria-label={t("note")}
        placeholder={t("notePrompt")}
        onChange={(event) => props.onChange(event.target.value)}
        onKeyDown={onKeyDown}
        {...picker.boxProps}
      />
    </div>
  );
}

function Warnings(props: { preview?: Preview; destination: Destination; messages: Message[] }) {
  const { preview, destination, messages } = props;
  const t = useText();
  const hint = useHintText();
  const { root_id } = destination;
  return (
    <>
      {root_id && !messages.some(({ id }) => id === root_id) && (
        <RootWithheld preview={preview}>
          <ActionButton action={() => shareQuotes(destination.id, { message_ids: [root_id] })}>
            {hint("quoteRoot")}
          </ActionButton>
        </RootWithheld>
      )}
      {preview?.needs_confirmation && !preview.refusal && (
        <CheckField
          name="confirm_broadcast"
          required
          label={t("confirmBroadcast")}
          hint={hint("broadcastMeaning")}
        />
      )}
    </>
  );
}
