// Tasks are often written in Chinese while code is named in English. This is the bridge between them.

/** A Chinese word, then the English words that code uses for it. */
const GLOSSARY = `
用户 user; 使用者 user; 账号 account; 账户 account; 帐号 account; 会员 member; 成员 member; 客户 customer client;
认证 auth authentication; 鉴权 auth; 授权 authorization auth; 登录 login signin; 登入 login signin; 登出 logout;
退出 logout exit; 注册 register signup; 注销 logout; 密码 password; 令牌 token; 会话 session; 凭证 credential;
权限 permission access; 角色 role; 管理员 admin; 后台 admin; 租户 tenant; 组织 organization; 部门 department;
团队 team; 员工 employee; 头像 avatar; 资料 profile; 邀请 invite; 验证码 captcha; 校验 validate check;
验证 verify validate; 检查 check; 加密 encrypt crypto; 解密 decrypt; 签名 signature sign; 哈希 hash; 密钥 key secret;
证书 certificate; 安全 security; 审计 audit; 审批 approve approval; 审核 review; 脱敏 mask; 黑名单 blacklist;
白名单 whitelist; 日志 log logger; 监控 monitor; 指标 metric; 告警 alert; 追踪 trace; 健康 health; 埋点 track;
导出 export; 汇出 export; 导入 import; 汇入 import; 报表 report; 报告 report; 统计 stats statistics; 分析 analytics;
图表 chart; 仪表盘 dashboard; 看板 board; 汇总 summary total; 订单 order; 购物车 cart; 商品 product item;
产品 product; 库存 inventory stock; 仓库 warehouse repository; 价格 price; 金额 amount; 总价 total; 合计 total;
支付 payment pay; 付款 payment pay; 退款 refund; 结算 checkout settle; 结账 checkout; 账单 bill; 计费 billing;
发票 invoice; 折扣 discount; 优惠券 coupon; 促销 promotion; 税率 tax; 税费 tax; 货币 currency; 汇率 exchange rate;
余额 balance; 钱包 wallet; 交易 transaction trade; 转账 transfer; 积分 point; 订阅 subscription subscribe;
物流 shipping; 运费 shipping; 配送 delivery; 地址 address; 预约 booking; 合同 contract; 工单 ticket; 数量 quantity count;
消息 message; 讯息 message; 通知 notification notify; 邮件 email mail; 邮箱 email; 短信 sms; 手机 phone mobile;
推送 push; 聊天 chat; 评论 comment; 文章 article post; 帖子 post; 标签 tag label; 分类 category; 收藏 favorite;
点赞 like; 关注 follow; 分享 share; 反馈 feedback; 草稿 draft; 发布 publish release; 推荐 recommend; 评分 rating score;
搜索 search; 搜寻 search; 查询 query; 查找 find; 筛选 filter; 过滤 filter; 排序 sort; 分页 pagination page; 索引 index;
列表 list; 详情 detail; 创建 create; 新建 create; 删除 delete remove; 更新 update; 编辑 edit editor; 保存 save;
储存 save storage; 复制 copy; 合并 merge; 拆分 split; 去重 dedupe unique; 撤销 undo; 取消 cancel; 恢复 restore;
重置 reset; 刷新 refresh; 预览 preview; 打印 print; 归档 archive; 批量 batch bulk; 提交 submit commit; 发送 send;
接收 receive; 读取 read; 写入 write; 加载 load; 载入 load; 上传 upload; 下载 download; 文件 file; 档案 file;
目录 directory folder; 路径 path; 附件 attachment; 图片 image; 视频 video; 音频 audio; 文档 document; 压缩 compress zip;
备份 backup; 存储 storage store; 数据库 database db; 资料库 database db; 数据 data; 字段 field column; 模型 model;
迁移 migration; 事务 transaction; 缓存 cache; 快取 cache; 连接 connection; 连接池 pool; 队列 queue; 伫列 queue;
任务 task job; 调度 schedule scheduler; 定时 cron timer; 线程 thread; 进程 process; 并发 concurrent; 异步 async;
同步 sync; 加锁 lock; 死锁 deadlock lock; 锁定 lock; 重试 retry; 超时 timeout; 逾时 timeout; 限流 rate limit throttle;
熔断 circuit breaker; 幂等 idempotent; 过期 expire; 事件 event; 回调 callback; 钩子 hook; 监听 listener watch;
工作流 workflow; 状态 status state; 规则 rule; 策略 policy strategy; 历史 history; 版本 version; 快照 snapshot;
接口 api interface; 请求 request; 响应 response; 路由 route router; 中间件 middleware; 网关 gateway; 代理 proxy;
服务器 server; 伺服器 server; 服务 service; 客户端 client; 控制器 controller; 拦截器 interceptor; 跨域 cors;
网络 network; 协议 protocol; 端口 port; 链接 link url; 重定向 redirect; 集群 cluster; 节点 node; 插件 plugin;
配置 config; 设置 settings; 设定 settings config; 选项 option; 参数 param argument; 环境 env; 命令 command;
命令行 cli; 脚本 script; 构建 build; 部署 deploy; 安装 install; 启动 start; 初始化 init; 测试 test; 调试 debug;
错误 error; 异常 exception error; 警告 warning; 解析 parse parser; 格式 format; 转换 convert; 序列化 serialize;
编码 encode; 解码 decode; 转义 escape; 模板 template; 渲染 render; 编译 compile; 生成 generate; 计算 calculate;
匹配 match; 比较 compare; 随机 random; 字符串 string; 字串 string; 数组 array; 数字 number; 文本 text; 工具 util tool;
求和 sum; 加法 add; 减法 subtract; 乘法 multiply; 除法 divide; 平均 average; 四舍五入 round; 问候 greet;
日期 date; 时间 time; 时区 timezone; 日历 calendar; 语言 language locale; 国际化 i18n; 翻译 translate; 地图 map;
位置 location position; 设备 device; 项目 project; 页面 page; 首页 home; 组件 component; 元件 component; 视图 view;
布局 layout; 样式 style; 主题 theme; 颜色 color; 字体 font; 图标 icon; 按钮 button; 表单 form; 表格 table;
输入 input; 输出 output; 菜单 menu; 选单 menu; 导航 nav navigation; 侧边栏 sidebar; 工具栏 toolbar; 弹窗 modal dialog;
对话框 dialog; 下拉 dropdown select; 提示 tooltip hint; 滚动 scroll; 拖拽 drag; 动画 animation; 快捷键 shortcut;
标题 title; 窗口 window; 进度 progress; 二维码 qrcode; 微信 wechat; 支付宝 alipay;
请求体 request body; 响应体 response body; 请求头 request header; 响应头 response header; 头部 header; 正文 body;
状态码 status code; 错误信息 error message; 返回值 result; 默认 default; 预设 default; 限制 limit; 上限 max limit;
下限 min; 最大 max; 最小 min; 大小 size; 长度 length; 宽度 width; 高度 height; 字节 byte; 字符 char; 超过 exceed;
超出 exceed; 溢出 overflow; 范围 range; 阈值 threshold; 间隔 interval; 延迟 delay; 耗时 duration; 次数 count;
前缀 prefix; 后缀 suffix; 扩展名 extension; 文件名 filename; 文件夹 folder; 用户名 username; 名称 name; 类型 type;
属性 property attribute; 变量 variable; 常量 constant; 对象 object; 枚举 enum; 正则 regex; 通配符 wildcard;
上下文 context; 依赖 dependency; 内存 memory; 磁盘 disk; 缓冲 buffer; 流式 stream; 分片 chunk shard; 轮询 poll;
轮换 rotate; 心跳 heartbeat; 握手 handshake; 预检 preflight; 域名 domain host; 主机 host; 静态 static; 适配器 adapter;
处理器 handler; 生产者 producer; 消费者 consumer; 广播 broadcast; 回滚 rollback; 升级 upgrade; 降级 fallback;
清理 cleanup; 清空 clear; 关闭 close; 打开 open; 暂停 pause; 停止 stop; 重启 restart; 启用 enable; 禁用 disable;
隐藏 hide; 显示 show display; 忽略 ignore; 跳过 skip; 替换 replace; 重命名 rename; 移动 move; 截断 truncate;
分组 group; 重复 duplicate; 唯一 unique; 冲突 conflict; 优先级 priority; 级别 level; 时间戳 timestamp; 粘贴 paste;
剪贴板 clipboard; 光标 cursor; 焦点 focus; 点击 click; 缩放 zoom; 高亮 highlight`;

/** Pairs of a Traditional character and its Simplified form, for the characters of software's everyday words. */
const TRADITIONAL =
  '戶户帳帐賬账號号會会員员認认證证鑑鉴權权錄录註注冊册銷销碼码話话憑凭後后臺台組组織织門门團团隊队頭头資资請请驗验檢检簽签鑰钥書书審审計计脫脱單单誌志監监標标蹤踪點点導导匯汇報报統统圖图儀仪盤盘總总訂订購购車车產产庫库倉仓價价額额結结費费發发優优稅税貨货幣币餘余錢钱轉转積积閱阅運运預预約约數数訊讯郵邮機机評评論论籤签類类讚赞關关饋馈佈布薦荐尋寻詢询篩筛選选過过濾滤頁页詳详創创刪删編编輯辑儲储複复製制併并復复覽览歸归檔档讀读寫写載载傳传徑径視视頻频壓压縮缩備备據据遷迁務务緩缓連连佇伫調调時时線线進进並并異异鎖锁試试斷断冪幂鉤钩聽听狀状態态規规則则歷历響响應应間间網网攔拦絡络協协議议鏈链節节設设項项參参環环腳脚構构裝装啟启動动測测錯错誤误換换義义譯译較较隨随減减捨舍問问區区曆历語语國国際际樣样題题顏颜體体鈕钮輸输側侧邊边欄栏彈弹對对滾滚畫画鍵键維维寶宝敗败決决響响現现無无為为與与個个開开塊块統统訪访記记變变處处長长寬宽範范圍围閾阈遲迟綴缀擴扩夾夹稱称屬属舉举賴赖內内衝冲沖冲輪轮靜静適适廣广級级閉闭暫暂隱隐顯显貼贴擊击';

let simplifiedForms: Map<string, string> | undefined;
let glossary: { readonly meanings: ReadonlyMap<string, string>; readonly anyWord: RegExp } | undefined;

export function simplified(text: string): string {
  const forms = (simplifiedForms ??= new Map(
    Array.from(TRADITIONAL.matchAll(/(.)(.)/g), ([, traditional = '', simple = '']) => [traditional, simple]),
  ));
  return text.replace(/[\u3400-\u9fff]/g, (character) => forms.get(character) ?? character);
}

/** The English words for the Chinese ones in a text, in their order. Of words that start alike, the longest counts. */
export function englishFor(text: string): string {
  if (!/[\u3400-\u9fff]/.test(text)) return '';
  const { meanings, anyWord } = (glossary ??= readGlossary());
  return Array.from(simplified(text).matchAll(anyWord), ([word]) => meanings.get(word)).join(', ');
}

function readGlossary(): NonNullable<typeof glossary> {
  const entries = GLOSSARY.matchAll(/([^\s;]+) ([^;]+)/g);
  const meanings = new Map(Array.from(entries, ([, chinese = '', english = '']) => [chinese, english]));
  const longestFirst = [...meanings.keys()].sort((a, b) => b.length - a.length);
  return { meanings, anyWord: new RegExp(longestFirst.join('|'), 'g') };
}
