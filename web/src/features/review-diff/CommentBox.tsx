/** The editor for one line comment, which is saved in the browser as it is typed. */
import { Trash2 } from "lucide-react";
import { IconButton } from "@/ui/Button";
import { AreaField } from "@/ui/fields";
import type { Comments, DraftComment } from "./comments";
import { useText } from "./strings";

export function CommentBox({ comment, comments }: { comment: DraftComment; comments: Comments }) {
  const t = useText();
  const lineField = (name: "from" | "to") => (
    <label className="flex items-center gap-1.5">
      {t(name)}
      <input
        type="number"
        min={1}
        value={comment[name]}
        onChange={({ target }) => comments.change({ ...comment, [name]: target.value })}
        className="h-control w-18 rounded-md border bg-surface px-2 text-ink pointer-coarse:text-lg"
      />
    </label>
  );
  return (
    <div className="flex flex-col gap-1.5 border-y bg-surface p-2.5 font-sans text-base last:border-b-0">
      <AreaField
        hideLabel
        label={t("commentOn", { file: comment.file, line: comment.from })}
        placeholder={t("commentPrompt")}
        rows={2}
        autoFocus={comment.id === comments.newestId}
        value={comment.text}
        onChange={({ target }) => comments.change({ ...comment, text: target.value })}
      />
      <div className="flex items-center gap-1.5 text-xs text-faint">
        {lineField("from")}
        {lineField("to")}
        <IconButton
          icon={Trash2}
          label={t("removeComment")}
          className="ms-auto"
          onClick={() => comments.remove(comment.id)}
        />
      </div>
    </div>
  );
}
