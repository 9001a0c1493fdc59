// Japanese, translated by a model.
import type { Strings } from '../../translate.js';

/** By problem code, under the folder whose problems.ts has the English. */
export const problems: Strings = {
  // adapters
  'backend-no-reply':
    'サーバーからこのプロトコルでの回答がありません。エンドポイントとバックエンドを確認するか、もう一度お試しください。',
  'backend-content-unreadable':
    'サーバーから読み取れない内容が届きました。バックエンドを確認するか、もう一度お試しください。',
  'backend-kept-pausing': 'モデルが返信を終えないまま{count}回中断しました。もう一度お試しください。',
  'backend-no-model-list': 'サーバーからモデルの一覧が届きませんでした。エンドポイントを確認してください。',
  'file-not-sendable': '{name}はテキストでも、PNG・JPEG・GIF・WebP画像でもありません。',
  'backend-directs-turns': '発言者はバックエンドが決めます。',
  'debate-directs-turns': '発言者はQuorumが決めます。',
  'debate-keeps-transcript': 'Quorumの記録は変更できません。',
  'debate-no-summary': 'Quorumは討論の外では発言しません。',
  'debate-agents-fixed': 'Quorumの討論が始まると、エージェントは変更できません。',
  'debate-no-messages': 'Quorumの討論では、議題の後にメッセージは送れません。',
  'debate-no-files': 'Quorumの討論ではファイルを使えないため、{name}は送信できません。',
  'debate-over': 'この討論は終了しました。新しく始めるには会話を消去してください。',
  'debate-lost': 'この討論はサーバーに残っていません。新しく始めるには会話を消去してください。',
  'debate-paused': 'この討論は一時停止中です。続けるには再開してください。',
  'debate-busy': 'Quorumの討論は1ターンずつ進みます。このターンが終わるまでお待ちください。',
  'debate-not-created': 'サーバーは討論を作成しませんでした。エンドポイントを確認してください。',
  'debate-needs-topic': '討論には議題が必要です。最初のメッセージとして送ってください。',
  'debate-agent-count': 'Quorumの討論は2〜4人用ですが、現在は{count}人です。追加またはミュートしてください。',
  'debate-needs-model': '{name}にモデルがありません。エージェントか会話に「model」を設定してください。',

  // core
  'tool-turn-ended': '先にターンが終了しました。',
  'tool-outcome-unknown': 'この呼び出しの実行中にターンが終了しました。完了したかどうかは不明です。',
  'tool-arguments-cut-off': '引数が途中で切れました。',
  'tool-limit': '実行されませんでした。1ターンのリクエストは{count}回までです。',
  'needs-right-speak': 'この会話は閲覧のみ可能です。',
  'needs-right-manage': 'この操作は会話の管理者だけが行えます。',
  'needs-right-rewrite': 'このサーバーでは、会話のインポートやエージェントの発言の編集はできません。',
  'needs-right-store': 'この変更はターンを実行するストアだけが行えます。',
  'not-your-whisper': 'これはほかの人のささやきの一部です。',
  'not-your-message': 'メッセージを編集できるのは書いた本人だけです。',
  'not-your-form': 'その質問は別の人宛てです。',
  'answer-too-long': '回答の文字数が多すぎます: {count}。上限は{limit}です。',
  locked: 'この会話のエージェントとモードは固定されています。',
  'too-many-agents': 'エージェントが多すぎます（{count}）。上限は{limit}です。',
  'too-many-files': 'ファイルが多すぎます（{count}）。上限は{limit}です。',
  'too-many-waiting': '送信待ちのメッセージが多すぎます（{count}）。上限は{limit}です。',
  'files-too-large': '添付ファイルのバイト数が多すぎます（{count}）。上限は{limit}です。',
  'message-too-long': 'メッセージの文字数が多すぎます（{count}）。上限は{limit}です。',
  'name-too-long': '名前の文字数が多すぎます（{count}）。上限は{limit}です。',
  'file-refused': '「{name}」は送信できません。{reason}',
  'agent-unknown': 'ID「{id}」のエージェントはいません。',
  'agent-id-taken': 'ID「{id}」のエージェントが重複しています。',
  'agent-unnamed': 'エージェントには名前が必要です。',
  'agent-name-taken': '「{name}」という名前はすでに使われています。別の名前にしてください。',
  'agent-index-invalid': 'エージェントの位置は「{index}」ではなく整数で指定してください。',
  'agent-speaking': 'エージェントが発言中です。回答を待つか、先に停止してください。',
  'mode-unknown': '「{name}」というモードはありません。使えるモード：{names}。',
  'mode-setting-unknown': 'モード「{mode}」に設定「{name}」はありません。',
  'mode-setting-invalid': '設定「{name}」には{example}のような値を指定します。',
  'mode-settings-too-large': '設定の文字数が多すぎます（{count}）。上限は{limit}です。',
  'meta-too-large': 'メッセージの付加データはJSONで{limit}文字までです。',
  'moved-on': '実行する前に会話が先に進みました。',
  'conversation-closed': 'この会話は閉じられました。',
  'message-unknown': 'このスレッドにID「{id}」のメッセージはありません。',
  'message-empty': 'メッセージは空にできません。代わりに削除してください。',
  'message-not-reply': '「{id}」は人が書いたメッセージです。編集を使ってください。',
  'reply-streaming': 'その回答はまだ作成中です。先に停止してください。',
  'reply-public': 'この返信は全員向けです。書き直すには、ささやきを終了してください。',
  'version-unknown': '「{versionId}」はメッセージ「{id}」のバージョンではありません。',
  'briefing-missing': 'このメッセージのリクエストは記録されていません。',
  'transcript-not-loaded': 'この会話を読み込めませんでした。ページを再読み込みしてください。',
  'whisper-to-nobody': 'ささやきには宛先のエージェントが必要です。',
  'whisper-addressee-gone': 'この内緒話は送信できません。エージェント「{id}」は削除されたか、存在しません。',
  'whisper-not-private': 'このバックエンドでは全員が同じ履歴を見るため、{name}へのささやきは非公開にできません。',
  'whisper-outsider': '{name}はこのささやきの宛先ではありません。',
  'run-cap-not-whole': '「{name}」は{value}ではなく1以上の整数にしてください。',
  'run-cap-not-finite': '「{name}」は{value}ではなく0より大きい有限の数にしてください。',
  'moderator-failed': '司会に問い合わせできなかったため、順番どおりに進めました。{reason}',
  'moderator-undecided': '司会が誰も指名しなかったため、順番どおりに進めました。',

  // features/attachments
  'attachments-too-many': '1件のメッセージに添付できるのは{count}個までです。',
  'attachments-too-large': '添付は合計{megabytes} MBまでです。画像は実際のサイズより3分の1大きく数えます。',
  'attachment-no-reader': 'この種類のファイルはここでは読み取れません。',
  'attachment-refused-on-send': '添付できないファイルがあったため、送信しませんでした。',

  // features/attachments/reading
  'attachment-too-large': '上限の{megabytes} MBを超えています。',
  'attachment-empty': 'ファイルが空です。',
  'attachment-unreadable': '読み込めませんでした。フォルダーの場合は中のファイルを添付してください。',
  'attachment-not-text-or-image': '画像でもテキストファイルでもありません。',
  'attachment-image-unreadable': 'このブラウザでは画像を開けません。JPEGかPNGで保存して添付してください。',

  // http
  'endpoint-missing': 'エンドポイントが未設定です。「endpoint」にサーバーのアドレスを設定してください。',
  'endpoint-mistyped': 'エンドポイントが「{start}」で始まっています。http://かhttps://で始めてください。',
  'endpoint-invalid':
    'エンドポイントはhttp://、https://、または配信されたページでは「/」で始め、パスワードを含めないでください。',
  'header-invalid': 'ヘッダー「{name}」に送信できない文字があります。キーを入力し直してください。',
  'backend-unreachable':
    '{origin}に接続できませんでした。サーバーが動いていること、このページを許可していること（CORS）、リダイレクトしないことを確認してください。',
  'backend-silent': 'サーバーから{seconds}秒間応答がありません。もう一度お試しください。',
  'backend-cut-short': '回答の途中で接続が切れました。もう一度お試しください。',
  'backend-response-too-large':
    'サーバーが1つの応答で{megabytes} MBを超えるデータを送りました。エンドポイントを確認してください。',
  'backend-event-too-large':
    'サーバーが1つのイベントで{megabytes} MBを超えるデータを送りました。エンドポイントを確認してください。',
  'backend-not-json': '{origin}の応答がJSONではありません。エンドポイントを確認してください。',
  'backend-failed': 'サーバーがエラーを報告しました：{reason}。もう一度お試しください。',
  'backend-refused': 'サーバーが{answer}を返しました。エンドポイントとモデルを確認してください。',
  'backend-key-refused': 'サーバーが{answer}を返しました。APIキーを確認してください。',
  'backend-quota-spent': 'サーバーが{answer}を返しました。アカウントの支払い状況を確認してください。',
  'backend-busy': 'サーバーが{answer}を返しました。もう一度お試しください。',
  'backend-busy-for': 'サーバーが{answer}を返しました。{seconds}秒後にもう一度お試しください。',
  'context-overflow': 'サーバーが{answer}を返しました。会話を短くするか、モデルのコンテキストを増やしてください。',
  'pictures-refused': 'サーバーが{answer}を返しました。画像を外すか、画像を読めるモデルを選んでください。',

  // loading
  'code-not-loaded': 'チャットの一部を読み込めませんでした。接続を確認して再読み込みしてください。',

  // protocol
  'other-person': '入力後に別の人がログインしたため、送信されませんでした。',
  'sign-in-needed': 'この会話を開くにはログインしてください。',
  'token-needed': 'このサーバーにはヘッダー「Authorization: Bearer …」でトークンが必要です。',
  'may-not-read': 'この会話を閲覧する権限がありません。',

  // server
  'server-host-unlisted': 'このホスト名はサーバーの「hosts」にありません。',
  'server-local-only':
    'このサーバーは同じマシンからのみ応答します。外部に公開するにはトークンかauthorizeフックを設定してください。',
  'server-origin-unlisted': 'このページのオリジンはサーバーの「origins」にありません。',
  'server-no-such-path': 'サーバーにそのパスはありません。エンドポイントを確認してください。',
  'server-not-started': 'サーバーを起動できませんでした。理由はログにあります。再試行しています。',
  'server-restarting': 'サーバーを再起動しています。再試行しています。',
  'server-database-down': 'サーバーがデータベースに接続できません。再試行しています。',
  'server-failed': 'サーバーで問題が発生しました。再試行しています。',
  'server-request-too-large': '大きすぎます。サーバーが一度に受け取れるのは{bytes}バイトまでです。',
  'server-too-many-requests': 'リクエストが1分あたり{limit}回を超えました。{seconds}秒お待ちください。',
  'server-too-many-refusals':
    '拒否されたリクエストが多すぎます。1分間に{limit}件を超えています。{seconds}秒お待ちください。',
  'server-own-streams': '同時に開ける会話の上限（{limit}件）に達しました。',
  'server-all-streams': 'サーバーで開かれている会話が多すぎます。少ししてからお試しください。',
  'server-own-turns': '同時に作成できる回答の上限（{limit}件）に達しました。',
  'server-all-turns': 'サーバーが混み合っています。しばらくしてからお試しください。',
  'server-own-budget': '本日のターンまたはトークンを使い切りました。UTCの午前0時に回復します。',
  'server-all-budget': 'このサーバーは本日のターンまたはトークンを使い切りました。UTCの午前0時に回復します。',
  'server-waiting-too-large': '送信待ちの文字数が多すぎます（{count}）。上限は{limit}です。',
  'server-name-crowded': '「{name}」という名前の人が多すぎます。別の名前にしてください。',
  'server-model-not-offered': 'このサーバーではモデル「{model}」を使えません。次から選んでください：{models}。',
  'server-no-models': 'このサーバーではモデル「{model}」を使えません。モデルは空欄にしてください。',
  'server-over-ceiling': 'このサーバーで設定できる「{field}」は最大{limit}です。',
  'server-cannot-restore': '完全に消去されたか、IDが再利用されたため、元に戻せません。',
  'server-model-overflow': '会話がモデルには長すぎます。短くするか、新しく始めてください。',
  'server-model-busy': 'モデルが混み合っています。少ししてからお試しください。',
  'server-model-refused': 'モデルのサーバーがリクエストを拒否しました（{status}）。サイトの運営者にお知らせください。',
  'server-model-failed': 'モデルは回答を完了できませんでした。もう一度お試しください。詳細はサーバーのログにあります。',
  'server-instructions-failed': '指示を用意できませんでした。理由はサーバーのログにあります。',
  'server-tool-failed': 'ツールの実行に失敗しました。詳細はサーバーのログにあります。',

  // store/runner
  'reply-empty': '{name}の回答が空でした。再試行するか、次のエージェントに進んでください。',
  'reply-empty-at-limit': '{name}は何も書かないうちにトークンの上限に達しました。上限を上げて再試行してください。',
  'reply-for-another':
    '{name}は他の参加者の名前でしか書きませんでした。再試行するか、次のエージェントに進んでください。',
  'reply-withheld': '{name}の回答はコンテンツフィルターで止められました。言い方を変えてみてください。',
  'reply-too-long': '回答は{count}文字で停止されました。トークンの上限を設定してください。',
  'no-room-for-speaker': '発言者「{name}」を追加する余地がありません。',
  'prompt-cut': '{name}のモデルは会話の一部しか読みませんでした。今後は最初の質問と最新のメッセージを送ります。',
  'tool-not-offered': 'このページに「{name}」というツールはありません。',
  'transferred-already': '未実行: 会話はすでに引き継がれています。',
  'tool-arguments-wrong': '引数がツールに合わないため実行しませんでした。{reason}',
  'tool-result-too-long': '結果が{count}文字を超えています。',
  'run-at-cap': '連続実行が上限に達しました。',
  'planning-not-possible': 'このバックエンドは発言者を自分で選びます。',
  'too-many-phases': 'モード「{mode}」の段階が{limit}を超えました。',

  // store/transfer
  'import-too-large': 'ファイルが大きすぎます（{size} MB）。上限は{limit} MBです。',
  'import-not-json':
    '何もインポートされませんでした。ファイルがJSONではありません（{detail}）。JSONでエクスポートしたファイルを選んでください。',
  'import-not-an-export':
    '何もインポートされませんでした。エクスポートされた会話ではありません。種類が「{type}」ではありません。',
  'import-newer-format':
    '何もインポートされませんでした。ファイルは新しいバージョンの形式{format}です。このバージョンは形式{known}まで読めます。',
  'import-too-nested': '何もインポートされませんでした。ファイルの入れ子が深すぎます。上限は{count}階層です。',
  'import-unknown-mode':
    '何もインポートされませんでした。モードが正しくありません。このページにあるのは{modes}だけです。',
  'import-field-missing': '何もインポートされませんでした。{field}がありません。',
  'import-field-wrong': '何もインポートされませんでした。{field}が正しくありません：{detail}。',

  // sync
  'not-saving': '履歴は保存されていません。{reason}',
  'storage-not-loaded': 'チャットの一部を読み込めなかったため、履歴は保存されていません。再試行しています。',
  'storage-silent': '履歴は保存されていません。ストレージから{seconds}秒間応答がありません。',
  'storage-conflicts': '履歴は保存されていません。ストレージの内容がほかで更新され続けています。',
  'newer-format':
    'この会話は新しいバージョンのページで保存されたため、変更しません。再読み込みすると、そのバージョンになります。',
  'would-replace-newer': '履歴は保存されていません。保存すると、新しいバージョンのデータが上書きされます。',
  'would-replace-damaged': '履歴は保存されていません。保存すると、破損したデータが上書きされます。',
  'history-rescued':
    '保存された履歴が破損しており、一部を復元できませんでした。読めたメッセージを表示しています。破損したデータは別に保管しています。',
  'history-rescued-unsaved':
    '保存された履歴が破損しており、一部を復元できませんでした。読めたメッセージを表示しています。そのままにしてあります。',
  'history-lost': '保存された履歴が破損しており、復元できませんでした。破損したデータは別に保管しています。',
  'history-lost-unsaved': '保存された履歴が破損しており、復元できませんでした。そのままにしてあります。',
  'history-gone': '保存された履歴が削除されたため、この会話は最初から始まります。',
  'link-not-loaded': 'チャットの一部を読み込めなかったため、何も送信されていません。再試行しています。',
  'server-unreachable': '{origin}に接続できません。接続を確認してください。',
  'server-answered': 'サーバーが{status}を返しました。',
  'server-not-found': 'サーバーが{status}を返しました。エンドポイントと、その手前のプロキシを確認してください。',
  'not-a-roundtable-server': 'エンドポイントはagent-roundtableのサーバーではありません。パスを確認してください。',
  'stream-ended': 'サーバーとの接続が切れました。再試行しています。',
  'waits-for-sign-in': '送信されませんでした。書いた人が再びサインインすると送信されます。',
  'cancelled-by-another': '送信待ちのメッセージが他の人に取り消されました。入力欄に戻しました。',
  'erased-unsent': '送信前に消去されました。',
  'file-too-large-for-server': '{name}は大きすぎます。サーバーが一度に受け取れるのは{count}バイトまでです。',
};
