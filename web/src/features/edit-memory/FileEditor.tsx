/**
 * Edits one memory file as text, and shows its earlier versions. A save never overwrites an unseen
 * change.
 */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import type { MemoryText, MemoryVersion } from "@/api";
import { useMe } from "@/entities/members/queries";
import { saveFile } from "@/entities/memory/actions";
import {
  fileQuery,
  memoryQuery,
  versionQuery,
  versionsQuery,
  type FilePath,
} from "@/entities/memory/queries";
import { useFormats } from "@/i18n/formats";
import { personalKey, useStoredState } from "@/sync/storage";
import { Boundary } from "@/ui/Boundary";
import { Button } from "@/ui/Button";
import { Code } from "@/ui/Code";
import { AreaField } from "@/ui/fields";
import { Form } from "@/ui/Form";
import { Rows, Section } from "@/ui/Page";
import { toast } from "@/ui/toast";
import { useText } from "./strings";

export function FileEditor(path: FilePath) {
  const t = useText();
  const saved = useSuspenseQuery(fileQuery(path)).data;
  const file = useQuery(memoryQuery(path.project_id)).data?.files.find(
    ({ id }) => id === path.file_id,
  );
  const key = personalKey(useMe().id, `memory.${path.project_id}.${path.file_id}`);
  // Its version is the one that the typing began from.
  const [edit, setEdit] = useStoredState<MemoryText>(localStorage, key);
  const { text, version } = edit ?? saved;
  const outdated = version !== saved.version;
  const type = (typed: string) => setEdit({ text: typed, version });
  async function save() {
    const written = await saveFile(path, { text, if_version: saved.version });
    // What was typed meanwhile goes on from the new version.
    setEdit((now) => (now && now.text !== text ? { ...now, version: written.version } : undefined));
  }
  return (
    <>
      <Form
        submit={t(outdated ? "replace" : "save")}
        action={save}
        onDone={() => toast(t("saved"))}
        buttons={edit && <Button onClick={() => setEdit(undefined)}>{t("discard")}</Button>}
      >
        <div className="[&_textarea]:font-mono">
          <AreaField
            label={file?.path ?? path.file_id}
            hint={t("editorHint")}
            rows={14}
            spellCheck={false}
            value={text}
            onChange={({ target }) => type(target.value)}
          />
        </div>
        {outdated && (
          <Section title={t("theirs")}>
            <Code code={saved.text} language="markdown" wrap />
          </Section>
        )}
      </Form>
      <Section title={t("versions")}>
        <Boundary>
          <Versions path={path} onTake={type} />
        </Boundary>
      </Section>
    </>
  );
}

interface Props {
  path: FilePath;
  onTake: (text: string) => void;
}

function Versions(props: Props) {
  const t = useText();
  const earlier = useSuspenseQuery(versionsQuery(props.path)).data.slice(1);
  if (earlier.length === 0) return <p className="text-sm text-faint">{t("noVersions")}</p>;
  return (
    <Rows>
      {earlier.map((version) => (
        <Version key={version.number} version={version} {...props} />
      ))}
    </Rows>
  );
}

function Version({ version, ...props }: Props & { version: MemoryVersion }) {
  const t = useText();
  const formats = useFormats();
  const [open, setOpen] = useState(false);
  return (
    <li>
      <details className="group" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary className="flex h-control items-center gap-2.5 px-3.5 py-2 text-sm hover:bg-hover">
          <span className="shrink-0 font-medium">{t("version", version)}</span>
          <span className="grow text-xs text-faint">
            {t(`by_${version.writer}`)} · {formats.recent(version.at)}
          </span>
          <ChevronRight className="text-faint transition-transform group-open:rotate-90" />
        </summary>
        <div className="flex flex-col gap-2 px-3.5 pb-3">
          <Boundary>{open && <VersionText number={version.number} {...props} />}</Boundary>
        </div>
      </details>
    </li>
  );
}

function VersionText({ path, number, onTake }: Props & { number: number }) {
  const t = useText();
  const { text } = useSuspenseQuery(versionQuery(path, number)).data;
  return (
    <>
      <Code code={text} language="markdown" wrap />
      <Button className="self-start" onClick={() => onTake(text)}>
        {t("take")}
      </Button>
    </>
  );
}
