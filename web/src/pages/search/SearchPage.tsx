/** The page that searches all messages that one can read. The URL holds its words and filters. */
import { useSuspenseQuery } from "@tanstack/react-query";
import { useNavigate, useSearch } from "@tanstack/react-router";
import { Search, SearchX } from "lucide-react";
import type { Message } from "@/api";
import { useAuthorName } from "@/entities/messages/authors";
import { LinkRow } from "@/entities/messages/LinkRow";
import { linkToMessage } from "@/entities/messages/links";
import { useText as useMessageText } from "@/entities/messages/strings";
import { splitAtMatches } from "@/features/search-messages/matches";
import type { SearchParams } from "@/features/search-messages/params";
import { searchQuery } from "@/features/search-messages/queries";
import { SearchForm } from "@/features/search-messages/SearchForm";
import { useFormats } from "@/i18n/formats";
import { useLocale } from "@/i18n/locale";
import { Boundary } from "@/ui/Boundary";
import { plainText } from "@/ui/markdown/plainText";
import { Page, Rows } from "@/ui/Page";
import { ShowMore } from "@/ui/ShowMore";
import { Empty } from "@/ui/states";
import { usePages } from "@/ui/usePages";
import { useText } from "./strings";

export function SearchPage() {
  const t = useText();
  const navigate = useNavigate({ from: "/search" });
  const params = useSearch({ from: "/workspace/search" });
  const change = (changed: SearchParams) =>
    void navigate({ search: (old) => ({ ...old, ...changed }), replace: true });
  return (
    <Page title={t("search")}>
      <div className="flex flex-col gap-5">
        <SearchForm params={params} onChange={change} />
        {params.q?.trim() ? (
          <Boundary key={JSON.stringify(params)}>
            <Results params={params} />
          </Boundary>
        ) : (
          <Empty icon={Search} title={t("start")} text={t("startHint")} />
        )}
      </div>
    </Page>
  );
}

function Results({ params }: { params: SearchParams }) {
  const t = useText();
  const pages = usePages(JSON.stringify(params));
  const { timezone } = useLocale();
  const { items, has_more } = useSuspenseQuery(searchQuery(params, timezone, pages.count)).data;
  if (items.length === 0) return <Empty icon={SearchX} title={t("none")} text={t("noneHint")} />;
  return (
    <>
      <p role="status" className="-mb-3 text-xs text-faint">
        {t(has_more ? "newest" : "found", { count: items.length })}
      </p>
      <Rows>
        {items.map((message) => (
          <Result key={message.id} message={message} query={params.q ?? ""} />
        ))}
      </Rows>
      {has_more && <ShowMore pages={pages} />}
    </>
  );
}

function Result({ message, query }: { message: Message; query: string }) {
  const t = useText();
  const messageText = useMessageText();
  const nameOf = useAuthorName();
  const author = useFormats().list([...new Set(message.quoted.map(nameOf))]);
  // A brief is a task's title, and below that its description.
  const task = message.kind === "brief" && message.entry;
  const words = plainText(task ? message.text.replace(/\n+/, " · ") : message.text);
  const sharedBy = author
    ? messageText("sharedBy", { sharer: nameOf(message), author })
    : undefined;
  const text = [words, ...message.attachments.map(({ name }) => name)].join(" ").trim();
  return (
    <LinkRow
      {...linkToMessage(message)}
      memberId={message.author_id}
      outsider={message.outsider}
      heading={task ? t("task", task) : sharedBy}
      place={message}
      time={message.created_at}
    >
      <p className="text-soft">
        {splitAtMatches(text, query).map((piece, index) =>
          index % 2 ? (
            <mark key={index} className="rounded-xs bg-warn/20 font-medium text-ink">
              {piece}
            </mark>
          ) : (
            piece
          ),
        )}
      </p>
    </LinkRow>
  );
}
