/** Shows a message's files: pictures inline, and the rest as download links. */
import { FileText } from "lucide-react";
import { API_PREFIX, type Attachment } from "@/api";
import { formatSize } from "@/i18n/formats";

export function Attachments({ files }: { files: Attachment[] }) {
  if (files.length === 0) return null;
  return (
    <div className="my-1 flex flex-wrap items-start gap-2">
      {files.map((file) =>
        file.image ? <Picture key={file.id} file={file} /> : <Download key={file.id} file={file} />,
      )}
    </div>
  );
}

function Picture({ file }: { file: Attachment }) {
  return (
    <a
      href={urlOf(file)}
      target="_blank"
      rel="noreferrer"
      title={file.name}
      className="max-w-full rounded-lg"
    >
      <img
        src={urlOf(file)}
        alt={file.name}
        loading="lazy"
        className="max-h-72 min-h-11 min-w-11 rounded-lg border bg-sunken object-scale-down"
      />
    </a>
  );
}

function Download({ file }: { file: Attachment }) {
  return (
    <a
      href={urlOf(file)}
      download={file.name}
      className="flex max-w-72 min-w-0 items-center gap-2.5 rounded-lg border py-1.5 ps-2.5 pe-4 hover:bg-hover"
    >
      <FileText className="size-5 text-faint" />
      <span className="min-w-0">
        <span className="block truncate text-sm font-medium">{file.name}</span>
        <span className="block text-xs text-faint">{formatSize(file.size)}</span>
      </span>
    </a>
  );
}

function urlOf(file: Attachment): string {
  return `${API_PREFIX}/files/${file.id}`;
}
