/** Turns an error into a sentence in the reader's language. */
import { ApiError, type Problem } from "@/api";
import { useLocale } from "./locale";
import { defineText } from "./text";

/** Failures that the app words itself. */
const useText = defineText("errors", {
  unreachable: {
    en: "The server did not answer. Check your connection, then try again.",
    zh: "服务器没有响应。请检查网络连接后重试。",
  },
  proxy_limit: {
    en: "A proxy in front of the server refused this as too large. Ask its operator to raise the limit.",
    zh: "内容过大，被服务器前的代理拒绝。请联系运维人员调高上限。",
  },
  // The server's sentences for these name fields of its API.
  broadcast_unconfirmed: {
    en: "A broadcast wakes your agents here all at once, so it needs confirming.",
    zh: "广播会同时唤醒你在这里的智能体，需要确认后才能发送。",
  },
  expiry_in_past: {
    en: "That expiry has passed. Check this device's clock, or choose a later one.",
    zh: "该到期时间已过。请检查此设备的时钟，或选择更晚的时间。",
  },
  edit_clash: {
    en: "This was changed elsewhere meanwhile, so nothing was saved. Check what it says now, then try again.",
    zh: "这项内容刚在别处被修改，因此没有保存。请查看它现在的内容后重试。",
  },
  stale_task: {
    en: "Someone changed this task meanwhile, so nothing was saved. Check what it says now, then try again.",
    zh: "任务刚被他人修改，因此没有保存。请查看它现在的内容后重试。",
  },
  stale_edit: {
    en: "The file has changed since you opened it, so nothing was saved.",
    zh: "文件在你打开后已被修改，因此没有保存。",
  },
  not_in_review: {
    en: "The task is not in review now. If you have more to say, write it in its discussion.",
    zh: "此任务目前不在评审中。如果还有意见，请写在它的讨论中。",
  },
  findings_needed: { en: "Say what should change.", zh: "请说明需要修改的地方。" },
  reason_needed: { en: "Say what the task is waiting for.", zh: "请说明任务在等待什么。" },
  broken: {
    en: "Part of the app did not work. Check your connection, then reload the page.",
    zh: "应用的一部分出错了。请检查网络连接，然后刷新页面。",
  },
});

/** The server refuses in English. A code that is not here is shown in the server's words. */
const CHINESE: Partial<Record<string, string>> = {
  admin_only: "只有管理员可以执行此操作，请联系管理员。",
  app_in_use: "另一个工作区正在使用这个应用。请为本工作区单独创建一个。",
  feishu_refused:
    "飞书拒绝了这个应用。请检查应用 ID、密钥和域名，并确认已添加机器人能力并发布版本。",
  feishu_unreachable: "无法连接飞书。请检查域名和服务器的网络后重试。",
  allowed_by_settings: "该主机来自 ally.toml。请把它从其中的 `network.allow` 里删除。",
  already_firing: "该定时任务正在运行，或正在排队。",
  already_resolved: "该请求已被处理，或已过期。",
  already_signed_in: "此浏览器已登录其他账号。请在无痕窗口中打开链接，或刷新本页以切换账号。",
  already_set_up: "本工作区已连接另一个应用，请先移除它。",
  announcement_off: "此任务不允许智能体发布这类通告。",
  archived: "此频道已归档，恢复后才能发言。",
  author_only: "只有作者可以修改或删除消息；智能体的消息也可由其所有者删除。",
  bad_command: "命令的写法不对。输入 `/help` 查看用法。",
  bad_cron: "这不是有效的 cron 表达式。它应有五个字段，例如 `0 18 * * 1-5`。",
  bad_cursor: "分页位置已失效，请刷新页面。",
  bad_emoji: "回应必须是一个表情，例如 👍。",
  bad_excerpt: "原消息中找不到这段摘录，它可能已被编辑。请重新选择，或分享整条消息。",
  bad_handle: "用户名由 1 到 32 个任意文字的字母、数字或 _ 组成，中间可以有 - 或 .，不能有空格。",
  bad_link: "此链接已过期或已被使用，请索取新的链接。",
  bad_mode: "可选模式：fast、balanced、deep、planner、builder、reviewer、default。",
  bad_name: "名称由任意文字的字母、数字或 _ 组成，中间可以有 - 或 .，不能有空格，也不能过长。",
  bad_origin: "请求来自其他站点。如果使用了代理，请在服务器上设置 `ALLY_PUBLIC_URL`。",
  bad_sign_in: "用户名或密码不正确。",
  bad_source: "来源消息必须属于此对话。",
  bad_timezone: "无法识别该时区，请选择类似 Asia/Shanghai 的时区。",
  bad_token: "登录已失效，请重新登录。",
  blocker_cancelled: "该任务已取消，永远不会完成。请改选其他任务，或先重新打开它。",
  branch_busy: "仍有运行或合并在修改此分支，请等它结束。",
  branch_moved: "分支在你查看之后又有变动，请重新查看差异。",
  brief_withheld: "任务内容对你不可见，因此不能编辑。",
  broadcast_not_allowed:
    "@all 和 @online 只能在频道主线中使用。请点名提及智能体，或把该词放在反引号中。",
  cannot_steer: "现在无法插入正在进行的一轮。这条消息会在它之后运行。",
  cannot_wake: "你不能在这里唤醒该智能体。请让它的所有者与你共享，或改选他人。",
  conflict: "与另一项修改冲突，请重试。",
  creator_only: "只有频道创建者或管理员可以执行此操作。",
  deactivated: "该成员已被停用。",
  dependency_cycle: "这会让任务互相等待。请改选其他任务。",
  digest_running: "此项目正在整理记忆，请等它结束。",
  disk_full: "服务器磁盘已满，请联系运维人员。",
  empty_artifact: "除分支外，产出都需要网址或文件。",
  empty_entry: "其中没有可以记住的内容。",
  empty_message: "消息需要包含文字或文件。",
  empty_query: "请输入要搜索的内容。",
  engine_unavailable: "那台机器上没有这个引擎，或它尚未登录。",
  engine_unsupported: "该引擎不支持此操作。",
  file_too_large: "文件过大。请发送较小的文件，或改发链接。",
  handle_taken: "该用户名已被占用，请换一个。",
  holds_credential: "其中似乎含有密钥或密码，记忆不会保存它们。请改为说明它存放在哪里。",
  in_a_task: "在任务讨论中，当前任务就是该任务本身。",
  internal_error: "Ally 出错了，原因见服务器日志。",
  is_assignee: "智能体总会关注指派给它的任务。请先取消指派。",
  machine_busy: "机器正忙，请稍后重试。",
  machine_offline: "机器已离线。请在那台机器上运行 `ally start`。",
  machine_silent: "机器没有及时响应，请重试。",
  memory_full: "记忆已满。请先删除一些条目，或把某个主题移到单独的文件。",
  message_deleted: "该消息已被删除。",
  message_too_long: "消息过长，请将其余内容作为文件发送。",
  move_unconfirmed: "该会话来自别处，它知道的内容可能被这里的读者看到，需要确认。",
  name_taken: "该名称已被占用，请换一个。",
  nested_thread: "回复不能再开启话题，请在同一话题中回复。",
  never_due: "该时间已过，或永远不会到来。请选择更晚的时间。",
  no_agent: "此项目需要一个已上线的智能体。请先添加一个，或让它上线。",
  no_remote: "此仓库没有可推送的远程仓库。请先用 `git remote add` 添加一个，或改为合并。",
  no_role: "该智能体在此任务中没有角色。",
  no_such_allowance: "项目中没有这项允许，它可能已被撤销。",
  no_such_entry: "记忆中没有这一条，它可能已被修改。",
  no_such_file: "记忆中没有这个文件。",
  no_such_version: "该文件没有这个版本。",
  not_a_channel: "只有频道支持此操作。私信的成员不能更改，请发起新的私信。",
  not_a_collaborator: "只能与另一位未停用的成员共享。",
  not_a_member: "请先加入此频道。",
  not_a_person: "不能信任智能体，请改为信任它的所有者。",
  not_a_subtask: "只能按此任务或它的子任务筛选。",
  not_a_thread: "只有话题可以关注，频道需要加入。",
  not_an_active_person: "该成员没有可重置的密码。",
  not_blocked: "只有受阻的任务才能填写受阻原因。",
  not_found: "内容不存在，或你无权查看。",
  not_in_conversation: "该智能体已不在此对话中。",
  not_on_board: "该成员无法查看此看板。请先将其加入。",
  not_waiting: "该运行已不在等待额度。",
  nothing_to_remember: "项目只能记住主机或命令前缀，且不能来自未受信任的访客运行。请改为允许一次。",
  not_yours: "只有发起人或智能体的所有者可以执行此操作。",
  nothing_held: "这条消息没有待运行的唤醒，它可能已被处理。",
  nothing_to_deliver: "此分支还没有改动。",
  notice_not_quotable: "系统通知没有作者，不能引用。",
  other_board: "该任务在另一个看板上。请选择此看板的任务。",
  other_engine: "该会话属于另一个引擎。请先把智能体的引擎改回去。",
  own_account: "管理员不能停用自己。",
  own_password: "这样会使你无法登录。请在“设置”中修改自己的密码。",
  own_work: "智能体不能评审自己的工作。请改选他人。",
  owner_absent: "智能体的所有者在私密频道中时，它才能加入。",
  owner_only: "只有该智能体的所有者可以执行此操作。",
  password_changed: "密码刚刚被修改，请重试。",
  private_agent_open: "私有智能体读不到其他成员的消息，因此不能对他们开放。请先将它设为公开。",
  queue_full: "它的机器上排队的运行过多，请稍后再试。",
  quote_frozen: "引用保留原文，不能编辑。可以删除它，或另发附言。",
  rate_limited: "请求过于频繁，请稍后重试。",
  read_only: "你可以阅读自己智能体的私信，但不能在其中发言。",
  reserved_handle: "all 和 online 用于通知整个频道，请换一个用户名。",
  schedule_cancelled: "该定时任务已取消，请新建一个。",
  seal_not_yours:
    "只有设置密封的人，或密封时已负责此任务（或由其指派）的智能体的所有者，才能解除密封。",
  session_archived: "该会话已归档，请先恢复。",
  session_busy: "该会话正在别处打开。请先在那里关闭，或创建副本。",
  session_empty: "该会话尚未开始。请先给智能体发条消息。",
  session_public: "该会话读过其他人的消息，而智能体现在是私有的，因此不能继续。",
  session_running: "该会话正在工作，或有请求在等它。请停止它的运行，或等它结束。",
  several_entries: "有多条记忆与之相符，请写得更具体些。",
  store_unavailable: "数据库无法访问或已满。请重试，或联系运维人员。",
  subtask_branch: "子任务完成后会合并到父任务，请交付父任务的分支。",
  task_closed: "任务已结束。请先重新打开它。",
  task_record: "任务记录不能修改或删除。请另发一条更正。",
  task_taken: "此任务已有负责人。",
  too_deep: "任务嵌套过深。请把它放在父任务的同级。",
  too_many_agents: "一条消息提及的智能体过多，请减少一些。",
  too_many_messages: "一次分享的消息过多，请分批分享。",
  too_many_reactions: "请先撤回你对这条消息的某个回应。",
  too_many_schedules: "该智能体的定时任务已达上限，请先取消一个。",
  too_often: "重复得过于频繁，请选择更长的间隔。",
  unknown_agent: "没有叫这个名字的智能体。",
  unknown_command: "没有这个命令。输入 `/help` 查看全部命令。",
  unknown_push_service: "服务器不接受此浏览器的推送服务。请管理员将其加入 `ALLY_PUSH_HOSTS`。",
  version_mismatch: "机器上的 Ally 与服务器版本不一致，请更新较旧的一方。",
  which_agent: "请在命令后指明智能体，例如 `/new @ally`。",
  workdir_mismatch: "该会话属于另一个工作目录，不能在这里继续。",
  wrong_password: "当前密码不正确。",
};

/**
 * Returns a function that gives the sentence for an error, or for a `Problem` that an answer
 * carries.
 */
export function useErrorText(): (error: unknown) => string {
  const t = useText();
  const language = useLocale((locale) => locale.language);
  return (error) => {
    if (!isProblem(error)) return t("broken");
    if (useText.has(error.code)) return t(error.code);
    return (language === "zh" ? CHINESE[error.code] : undefined) ?? error.message;
  };
}

function isProblem(error: unknown): error is Problem {
  if (error instanceof Error) return error instanceof ApiError;
  return typeof (error as Partial<Problem> | undefined)?.code === "string";
}
