/** Saves the moves of dropped cards, and shows each in its new column while the server is asked. */
import { useMutation } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import type { Status, Task } from "@/api";
import { changeTask } from "@/entities/tasks/actions";
import { useErrorText } from "@/i18n/errors";
import { toast } from "@/ui/toast";

interface Move {
  task: Task;
  status: Status;
}

export function useMoves<T extends Task>(tasks: T[]) {
  const describeError = useErrorText();
  const [moves, setMoves] = useState<Move[]>([]);
  const settle = (move: Move) => setMoves((all) => all.filter((other) => other !== move));
  const { mutate } = useMutation({
    // One at a time, so that the last drop of a card is the one that counts.
    scope: { id: "moves" },
    mutationFn: ({ task, status }: Move) =>
      changeTask(task.id, { status, expected: { status: task.status } }),
    onError: (error) => toast(describeError(error)),
    onSettled: (_task, _error, move) => settle(move),
  });
  const placed = useMemo(
    () =>
      tasks.map((task) => {
        const move = moves.findLast((each) => each.task.id === task.id);
        return move ? { ...task, status: move.status } : task;
      }),
    [tasks, moves],
  );
  const blocking = moves.find(({ status }) => status === "blocked");
  return {
    placed,
    /** The props of the dialog that asks for a reason, while a move to Blocked waits for one. */
    blocking: blocking && { task: blocking.task, onClose: () => settle(blocking) },
    move: (move: Move) => {
      setMoves((all) => [...all, move]);
      if (move.status !== "blocked") mutate(move);
    },
  };
}
