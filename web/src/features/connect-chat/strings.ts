import { defineText } from "@/i18n/text";

export const useText = defineText("features/connect-chat", {
  chatApps: { en: "Chat apps", zh: "聊天应用" },
  feishuTitle: { en: "Feishu and Lark", zh: "飞书与 Lark" },
  purpose: {
    en: "Talk to your agents, answer approvals and get results in a chat window.",
    zh: "在聊天窗口里与智能体对话、处理审批并接收结果。",
  },
  open: { en: "Set up and link {{name}}", zh: "设置与关联：{{name}}" },
  connection: { en: "Connection", zh: "连接" },
  deliveries: {
    en: "Deliveries: {{waiting}} waiting, {{failed}} failed.",
    zh: "投递：{{waiting}} 条等待中，{{failed}} 条失败。",
  },
  connected: { en: "Connected", zh: "已连接" },
  connecting: { en: "Connecting", zh: "正在连接" },
  down: { en: "Trying again", zh: "正在重试" },
  needsAdmin: { en: "Needs an admin", zh: "需要管理员处理" },
  remove: { en: "Disconnect", zh: "断开" },
  removeQuestion: { en: "Disconnect {{name}}?", zh: "断开连接：{{name}}？" },
  removeConsequence: {
    en: "Every link and binding ends, and what is not yet delivered is dropped.",
    zh: "所有账号关联和群绑定都会解除，尚未投递的消息会被丢弃。",
  },
  account: { en: "Your account", zh: "你的账号" },
  unlinked: {
    en: "The bot acts for you once you have sent it a code.",
    zh: "把关联码发给机器人后，它才会为你工作。",
  },
  getCode: { en: "Get a code", zh: "获取关联码" },
  sendCode: {
    en: "Send this to {{bot}} in a private chat. It works once, until {{time}}.",
    zh: "请把它私聊发给 {{bot}}。仅可使用一次，有效期至 {{time}}。",
  },
  linked: { en: "Linked: {{time}}.", zh: "已关联：{{time}}。" },
  unlink: { en: "Unlink", zh: "解除关联" },
  groups: { en: "Mirrored channels", zh: "已镜像的频道" },
  slackBind: {
    en: "Invite the bot to a Slack channel, and mention it with `/bind #channel`. Everyone there then sees that channel of Ally's.",
    zh: "把机器人邀请到 Slack 频道，提及它并发送 `/bind #channel`。之后那里的所有人都能看到 Ally 中该频道的消息。",
  },
  feishuBind: {
    en: "Add the bot to a group, and mention it with `/bind #channel`. The whole group then sees that channel.",
    zh: "把机器人加入群，提及它并发送 `/bind #channel`。之后全群都能看到该频道的消息。",
  },
  unbind: { en: "Unbind", zh: "解除绑定" },
  unbindQuestion: { en: "Stop mirroring #{{channel}}?", zh: "停止镜像 #{{channel}}？" },
  unbindConsequence: {
    en: "What has already been sent there stays.",
    zh: "已经发过去的消息会保留。",
  },
  failures: { en: "Failed deliveries", zh: "投递失败" },
  noFailures: { en: "None in your conversations.", zh: "你的对话中没有投递失败的消息。" },
  refused: { en: "Refused", zh: "被拒绝" },
  expired: { en: "Unreachable", zh: "无法连接" },
  unconfirmed: { en: "Unconfirmed", zh: "未确认" },
  mayDouble: {
    en: "It may have arrived, so look before you send it again.",
    zh: "它可能已经送达，重发前请先确认。",
  },
  retry: { en: "Send again", zh: "重新发送" },
  discard: { en: "Discard", zh: "丢弃" },
  credentials: { en: "App credentials", zh: "应用凭证" },
  createApp: {
    en: "In the developer console, create a custom app, add the bot capability and publish a version. Ally needs no public address.",
    zh: "在开发者后台创建企业自建应用，添加机器人能力并发布版本。Ally 不需要公网地址。",
  },
  newSecret: {
    en: "A new secret keeps all links and bindings.",
    zh: "更换密钥不会影响已有的关联和绑定。",
  },
  appId: { en: "App ID", zh: "应用 ID" },
  appSecret: { en: "App secret", zh: "应用密钥" },
  domain: { en: "Domain", zh: "域名" },
  domainHint: {
    en: "feishu, lark, or the address of a private deployment.",
    zh: "填写 feishu、lark 或私有化部署的地址。",
  },
  connect: { en: "Check and connect", zh: "检查并连接" },
  accepted: { en: "The credentials were accepted.", zh: "凭证已通过验证。" },
  console: { en: "In the developer console", zh: "在开发者后台" },
  consoleHint: {
    en: "The console accepts the long connection only while Ally is connected.",
    zh: "只有在 Ally 已连接时，后台才能保存长连接设置。",
  },
  addScopes: {
    en: "1. Under Permissions, add these scopes.",
    zh: "1. 在“权限管理”中开通这些权限。",
  },
  groupScope: {
    en: "Without `{{scope}}`, each follow-up in a group must mention the bot.",
    zh: "如果没有 `{{scope}}`，群里的每条后续消息都必须提及机器人。",
  },
  addEvents: {
    en: "2. Under Events, choose the long connection, and add these.",
    zh: "2. 在“事件配置”中选择长连接，并添加这些事件。",
  },
  addCallback: {
    en: "3. Under Callbacks, choose the long connection, and add this.",
    zh: "3. 在“回调配置”中选择长连接，并添加这个回调。",
  },
  publish: {
    en: "4. Publish a new version. Nothing above counts until you do.",
    zh: "4. 发布新版本。发布之后以上设置才会生效。",
  },
  makeApp: { en: "The Slack app", zh: "Slack 应用" },
  makeAppHint: {
    en: "Each team makes its own. Ally needs no public address.",
    zh: "每个团队需要创建自己的应用。Ally 不需要公网地址。",
  },
  openSlack: { en: "Create it in Slack", zh: "在 Slack 中创建" },
  fromManifest: {
    en: "1. Create the app with the button above, or from a copy of its manifest.",
    zh: "1. 用上面的按钮创建应用，或复制它的清单（manifest）来创建。",
  },
  copyManifest: { en: "Copy the manifest", zh: "复制清单" },
  install: {
    en: "2. Under Install App, install it. That gives the bot token.",
    zh: "2. 在“Install App”中安装应用，即可得到机器人令牌。",
  },
  makeAppToken: {
    en: "3. Under Basic Information, make an app-level token with the scope connections:write.",
    zh: "3. 在“Basic Information”中创建具有 connections:write 权限的应用级令牌。",
  },
  tokensChecked: {
    en: "Ally checks both tokens and every scope.",
    zh: "Ally 会检查这两个令牌和每一项权限。",
  },
  newTokens: {
    en: "New tokens of the same app keep all links and bindings.",
    zh: "更换同一应用的令牌不会影响已有的关联和绑定。",
  },
  botToken: { en: "Bot token", zh: "机器人令牌" },
  appToken: { en: "App-level token", zh: "应用级令牌" },
  apiUrl: { en: "API address", zh: "API 地址" },
  apiUrlHint: {
    en: "Change it only for GovSlack or a gateway.",
    zh: "仅在使用 GovSlack 或网关时才需要修改。",
  },
});
