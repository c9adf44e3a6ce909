/** The page for a project's memory: its entries, its files, and the state of its digest. */
import { useQuery, useSuspenseQuery } from "@tanstack/react-query";
import { Link, useParams, useSearch } from "@tanstack/react-router";
import { Brain, ChevronRight, FileText, Plus } from "lucide-react";
import { useState } from "react";
import type { Memory } from "@/api";
import { useHasTeammates } from "@/entities/members/queries";
import { linkToMemory } from "@/entities/memory/links";
import { memoryQuery } from "@/entities/memory/queries";
import { projectsQuery } from "@/entities/projects/queries";
import { Digest } from "@/features/edit-memory/Digest";
import { NewEntryDialog } from "@/features/edit-memory/EntryDialogs";
import { FileEditor } from "@/features/edit-memory/FileEditor";
import { LostMemory } from "@/features/edit-memory/LostMemory";
import { MemoryEntries, useEntryDialog } from "@/features/edit-memory/MemoryEntries";
import { formatSize } from "@/i18n/formats";
import { Button, ButtonLink } from "@/ui/Button";
import { Page, Rows, Section } from "@/ui/Page";
import { Empty } from "@/ui/states";
import { useText } from "./strings";

const FROM = { from: "/workspace/projects/$projectId/memory" } as const;

interface Props {
  projectId: string;
  memory: Memory;
}

export function MemoryPage() {
  const t = useText();
  const { projectId } = useParams(FROM);
  const { file } = useSearch(FROM);
  const [adding, setAdding] = useState(false);
  const project = useQuery(projectsQuery).data?.find(({ id }) => id === projectId);
  const action = file ? (
    <ButtonLink {...linkToMemory(projectId)}>{t("allEntries")}</ButtonLink>
  ) : (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t("add")}
    </Button>
  );
  return (
    <Page key={file} title={project ? t("memoryOf", project) : t("memory")} actions={action}>
      {file ? (
        <FileEditor project_id={projectId} file_id={file} />
      ) : (
        <Overview projectId={projectId} />
      )}
      {adding && <NewEntryDialog projectId={projectId} onClose={() => setAdding(false)} />}
    </Page>
  );
}

function Overview({ projectId }: { projectId: string }) {
  const t = useText();
  const memory = useSuspenseQuery(memoryQuery(projectId)).data;
  const hasTeammates = useHasTeammates();
  const isDaily = (fileId: string) => fileId.startsWith("daily-");
  const lasting = memory.entries.filter(({ file_id }) => !isDaily(file_id));
  const notes = memory.entries.filter(({ file_id }) => isDaily(file_id));
  const sizes = { used: formatSize(memory.core_bytes), limit: formatSize(memory.core_limit_bytes) };
  const { dialog, choose } = useEntryDialog(projectId);
  return (
    <>
      {memory.loss && <LostMemory projectId={projectId} loss={memory.loss} />}
      <Section title={t("longTerm")} text={t("longTermHint", sizes)}>
        {hasTeammates && <p className="text-sm text-faint">{t("placesHint")}</p>}
        {lasting.length === 0 && <Empty icon={Brain} title={t("none")} text={t("noneHint")} />}
        <MemoryEntries onChoose={choose} entries={lasting} groupOf={({ subject }) => subject} />
      </Section>
      {notes.length > 0 && (
        <Section title={t("notes")}>
          <MemoryEntries
            onChoose={choose}
            entries={notes}
            groupOf={({ file_id }) => file_id.slice("daily-".length)}
          />
        </Section>
      )}
      {dialog}
      <Digest projectId={projectId} memory={memory} />
      {memory.files.length > 0 && <Files projectId={projectId} memory={memory} />}
    </>
  );
}

function Files({ projectId, memory }: Props) {
  const t = useText();
  return (
    <Section title={t("files")} text={t("filesHint")}>
      <Rows>
        {memory.files.map(({ id, path }) => (
          <li key={id}>
            <Link
              {...linkToMemory(projectId, id)}
              className="flex h-control items-center gap-2.5 px-3.5 py-2 hover:bg-hover"
            >
              <FileText className="text-faint" />
              <span className="min-w-0 grow font-mono text-xs wrap-anywhere">{path}</span>
              <ChevronRight className="text-faint" />
            </Link>
          </li>
        ))}
      </Rows>
    </Section>
  );
}
