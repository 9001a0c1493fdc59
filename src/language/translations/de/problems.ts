// German, translated by a model.
import type { Strings } from '../../translate.js';

/** By problem code, under the folder whose problems.ts has the English. */
export const problems: Strings = {
  // adapters
  'backend-no-reply':
    'Der Server hat in diesem Protokoll nicht geantwortet. Prüfe Endpunkt und Backend oder versuche es erneut.',
  'backend-content-unreadable':
    'Der Server sendete Inhalte, die sich nicht lesen lassen. Prüfe das Backend oder versuche es noch einmal.',
  'backend-kept-pausing': 'Das Modell hat {count}-mal pausiert, ohne seine Antwort zu beenden. Versuche es erneut.',
  'backend-no-model-list': 'Der Server sendete keine Liste der Modelle. Prüfe den Endpunkt.',
  'file-not-sendable': '{name} ist weder Text noch ein PNG-, JPEG-, GIF- oder WebP-Bild.',
  'backend-directs-turns': 'Das Backend entscheidet, wer spricht.',
  'debate-directs-turns': 'Quorum entscheidet, wer spricht.',
  'debate-keeps-transcript': 'Quorum führt ein eigenes Protokoll, das sich nicht ändern lässt.',
  'debate-no-summary': 'Quorum antwortet nicht außerhalb der Debatte.',
  'debate-agents-fixed': 'Nach Beginn einer Quorum-Debatte stehen die Agenten fest.',
  'debate-no-messages': 'Eine Quorum-Debatte nimmt nach dem Thema keine Nachrichten an.',
  'debate-no-files': '{name} lässt sich nicht senden: Eine Quorum-Debatte nimmt keine Dateien an.',
  'debate-over': 'Diese Debatte ist vorbei. Leere das Gespräch, um eine neue zu beginnen.',
  'debate-lost': 'Der Server hat diese Debatte nicht mehr. Leere das Gespräch, um eine neue zu beginnen.',
  'debate-paused': 'Diese Debatte ist pausiert. Setze sie fort, um weiterzumachen.',
  'debate-busy': 'In einer Quorum-Debatte läuft immer nur ein Beitrag. Warte, bis dieser endet.',
  'debate-not-created': 'Der Server hat keine Debatte angelegt. Prüfe den Endpunkt.',
  'debate-needs-topic': 'Eine Debatte braucht ein Thema. Sende es als erste Nachricht.',
  'debate-agent-count':
    'Eine Quorum-Debatte braucht 2 bis 4 Agenten, aktiv sind {count}. Füge welche hinzu oder schalte welche stumm.',
  'debate-needs-model': '{name} hat kein Modell. Setze „model“ am Agenten oder am Gespräch.',

  // core
  'tool-turn-ended': 'Der Beitrag endete vorher.',
  'tool-outcome-unknown': 'Der Beitrag endete, während dieser Aufruf lief. Ob er ausgeführt wurde, ist unklar.',
  'tool-arguments-cut-off': 'Die Argumente wurden abgeschnitten.',
  'tool-limit': 'Nicht ausgeführt: Ein Beitrag stellt höchstens {count} Anfragen.',
  'needs-right-speak': 'Du darfst dieses Gespräch nur lesen.',
  'needs-right-manage': 'Das darf nur, wer dieses Gespräch verwaltet.',
  'needs-right-staff': 'Das darf nur das Team.',
  'no-staff': 'Hier gibt es niemanden, der gerufen werden könnte.',
  'taken-over': 'Ein Mensch hat übernommen, deshalb antworten die Agenten nicht.',
  'whisper-taken-over':
    'Ein Mensch hat übernommen und kann Geflüstertes nicht lesen. Zum Schreiben das Flüstern beenden, oder auf die Agenten warten.',
  'needs-right-rewrite':
    'Auf diesem Server darfst du weder Gespräche importieren noch Antworten von Agenten bearbeiten.',
  'needs-right-store': 'Diese Änderung macht nur der Store, der die Beiträge ausführt.',
  'not-your-whisper': 'Das gehört zum Flüstern einer anderen Person.',
  'not-your-message': 'Eine Nachricht darf nur bearbeiten, wer sie geschrieben hat.',
  'not-your-form': 'Diese Frage richtet sich an jemand anderen.',
  'answer-too-long': 'Die Antwort hat zu viele Zeichen: {count}. Erlaubt sind {limit}.',
  locked: 'Die Agenten und der Modus dieses Gesprächs stehen fest.',
  'too-many-agents': 'Das sind zu viele Agenten: {count}. Das Limit liegt bei {limit}.',
  'too-many-files': 'Das sind zu viele Dateien: {count}. Das Limit liegt bei {limit}.',
  'too-many-waiting': 'Es warten zu viele Nachrichten: {count}. Das Limit liegt bei {limit}.',
  'files-too-large': 'Die Anhänge haben zu viele Bytes: {count}. Das Limit liegt bei {limit}.',
  'message-too-long': 'Die Nachricht hat zu viele Zeichen: {count}. Das Limit liegt bei {limit}.',
  'name-too-long': 'Der Name hat zu viele Zeichen: {count}. Das Limit liegt bei {limit}.',
  'file-refused': '„{name}“ lässt sich nicht senden. {reason}',
  'agent-unknown': 'Kein Agent hat die ID „{id}“.',
  'agent-id-taken': 'Zwei Agenten haben die ID „{id}“.',
  'agent-unnamed': 'Ein Agent braucht einen Namen.',
  'agent-name-taken': 'Hier heißt schon jemand „{name}“. Wähle einen anderen Namen.',
  'agent-index-invalid': 'Der Platz eines Agenten muss eine ganze Zahl sein, nicht „{index}“.',
  'agent-speaking': 'Ein Agent spricht gerade. Warte auf die Antwort oder stoppe sie zuerst.',
  'mode-unknown': 'Den Modus „{name}“ gibt es nicht. Zur Wahl stehen: {names}.',
  'mode-setting-unknown': 'Der Modus „{mode}“ hat keine Einstellung „{name}“.',
  'mode-setting-invalid': 'Die Einstellung „{name}“ braucht einen Wert wie {example}.',
  'mode-settings-too-large': 'Die Einstellungen haben zu viele Zeichen: {count}. Das Limit liegt bei {limit}.',
  'meta-too-large': 'Die Zusatzdaten einer Nachricht dürfen höchstens {limit} Zeichen JSON umfassen.',
  'moved-on': 'Das Gespräch ging weiter, bevor das möglich war.',
  'conversation-closed': 'Dieses Gespräch wurde geschlossen.',
  'message-unknown': 'In diesem Verlauf gibt es keine Nachricht mit der ID „{id}“.',
  'message-empty': 'Eine Nachricht darf nicht leer sein. Lösche sie stattdessen.',
  'message-not-reply': '„{id}“ ist die Nachricht einer Person. Bearbeite sie stattdessen.',
  'reply-streaming': 'Diese Antwort wird noch geschrieben. Stoppe sie zuerst.',
  'message-public': 'Diese Nachricht ist für alle. Beende das Flüstern, um sie erneut zu senden.',
  'reply-public': 'Diese Antwort ist für alle. Beende das Flüstern, um sie neu schreiben zu lassen.',
  'version-unknown': '„{versionId}“ ist keine Fassung der Nachricht „{id}“.',
  'briefing-missing': 'Zu dieser Nachricht wurde keine Anfrage festgehalten.',
  'transcript-not-loaded':
    'Diese Unterhaltung wurde nicht geladen. Lade die Seite neu, um es noch einmal zu versuchen.',
  'whisper-to-nobody': 'Zum Flüstern braucht es mindestens einen Agenten.',
  'whisper-addressee-gone':
    'Diese Flüsternachricht kann nicht gesendet werden: Der Agent „{id}“ wurde entfernt oder war nie dabei.',
  'whisper-not-private': 'Flüstern an {name} bliebe nicht privat: Das Backend führt einen Verlauf für alle Agenten.',
  'whisper-outsider': '{name} ist an diesem Flüstern nicht beteiligt.',
  'run-cap-not-whole': '„{name}“ muss eine ganze Zahl über 0 sein, nicht {value}.',
  'run-cap-not-finite': '„{name}“ muss eine endliche Zahl über 0 sein, nicht {value}.',
  'too-many-options': 'Das sind zu viele Optionen: {count}. Erlaubt sind {limit}.',
  'option-too-long': 'Eine Option hat zu viele Zeichen: {count}. Erlaubt sind {limit}.',
  'one-option': 'Eine Abstimmung braucht mindestens zwei verschiedene Optionen.',
  'decision-rule-unknown': 'Unbekannte Regel „{rule}“. Möglich sind: {rules}.',
  'no-voters': 'Niemand kann entscheiden. Füge einen Agenten hinzu oder hebe eine Stummschaltung auf.',
  'too-few-to-rank':
    'Ohne Optionen braucht eine Entscheidung mindestens drei Agenten. Lege Optionen fest oder füge einen Agenten hinzu.',
  'too-few-sides':
    'Eine Debatte braucht Agenten auf mindestens zwei Seiten. Gib ihnen eine Seite, etwa „dafür“ und „dagegen“.',
  'decision-not-private': 'Eine Entscheidung ist für alle. Beende das Flüstern, um eine zu erbitten.',
  'decision-not-blind':
    '{name} kann nicht für sich antworten: Dieses Backend hat einen Verlauf für alle seine Agenten.',
  'ballot-fixed':
    'Eine Stimme gehört allein ihrem Agenten, und ein Ergebnis wird ausgezählt. Lass die Stimme stattdessen neu abgeben.',
  'ballot-quoted': 'Die Entscheidung unten zitiert diese Antwort. Mach zuerst dasselbe mit der Entscheidung.',
  'moderator-failed': 'Der Moderator ließ sich nicht fragen, also ging es der Reihe nach weiter. {reason}',
  'moderator-undecided': 'Der Moderator hat niemanden genannt, also ging es der Reihe nach weiter.',

  // documents, and store/runner/knowledge
  'document-locked': 'Die Datei ist mit einem Passwort geschützt. Speichere eine Kopie ohne Passwort.',
  'document-without-text':
    'Die Datei hat keinen lesbaren Text, wie bei einem Scan. Führe zuerst eine Texterkennung (OCR) aus.',
  'document-damaged': 'Die Datei ist beschädigt und lässt sich nicht öffnen.',
  'document-old-word': 'Die Datei hat das alte Word-Format. Speichere sie als DOCX oder PDF.',
  'document-too-many-pages': 'Die Datei hat mehr als {count} Seiten.',
  'document-too-long': 'Die Datei enthält zu viel Text. Teile sie in kleinere Dateien auf.',
  'documents-left-out': 'Die Agenten antworten ohne diese Dokumente, die nicht gelesen werden konnten: {names}',

  // features/attachments
  'attachments-too-many': 'Eine Nachricht fasst höchstens {count} Dateien.',
  'attachments-too-large':
    'Eine Nachricht fasst höchstens {megabytes} MB an Dateien, und ein Bild zählt ein Drittel mehr als seine Größe.',
  'attachment-no-reader': 'Dateien dieser Art lassen sich hier nicht lesen.',
  'attachment-refused-on-send': 'Die Nachricht wurde nicht gesendet, weil eine Datei abgelehnt wurde.',

  // features/attachments/reading
  'attachment-too-large': 'Die Datei ist größer als {megabytes} MB.',
  'attachment-empty': 'Die Datei ist leer.',
  'attachment-unreadable': 'Die Datei ließ sich nicht lesen. Falls es ein Ordner ist, hänge die Dateien darin an.',
  'attachment-not-text-or-image': 'Es ist kein Bild, keine PDF-, DOCX- oder Textdatei.',
  'attachment-cancelled-on-send': 'Die Nachricht wurde nicht gesendet, weil das Lesen einer Datei abgebrochen wurde.',
  'attachment-image-unreadable':
    'Dieser Browser kann das Bild nicht öffnen. Speichere es als JPEG oder PNG und hänge das an.',

  // http
  'endpoint-missing': 'Es ist kein Endpunkt gesetzt. Setze „endpoint“ auf die Adresse des Servers.',
  'endpoint-mistyped': 'Der Endpunkt beginnt mit „{start}“. Er muss mit http:// oder https:// beginnen.',
  'endpoint-invalid':
    'Der Endpunkt muss mit http://, https:// oder auf einer ausgelieferten Seite mit „/“ beginnen und darf kein Passwort enthalten.',
  'header-invalid': 'Der Header „{name}“ enthält ein Zeichen, das sich nicht senden lässt. Gib den Schlüssel neu ein.',
  'backend-unreachable':
    '{origin} ist nicht erreichbar. Prüfe, ob der Server läuft, diese Seite zulässt (CORS) und nicht umleitet.',
  'backend-silent': 'Der Server hat {seconds} s lang nichts gesendet. Versuche es erneut.',
  'backend-cut-short': 'Die Verbindung brach ab, bevor die Antwort vollständig war. Versuche es erneut.',
  'backend-response-too-large': 'Der Server sendete mehr als {megabytes} MB in einer Antwort. Prüfe den Endpunkt.',
  'backend-event-too-large': 'Der Server sendete mehr als {megabytes} MB in einem Ereignis. Prüfe den Endpunkt.',
  'backend-not-json': '{origin} hat nicht mit JSON geantwortet. Prüfe den Endpunkt.',
  'backend-failed': 'Der Server meldete einen Fehler: {reason}. Versuche es erneut.',
  'backend-refused': 'Der Server antwortete mit {answer}. Prüfe den Endpunkt und das Modell.',
  'backend-key-refused': 'Der Server antwortete mit {answer}. Prüfe den API-Schlüssel.',
  'backend-quota-spent': 'Der Server antwortete mit {answer}. Prüfe die Abrechnung des Kontos.',
  'backend-busy': 'Der Server antwortete mit {answer}. Versuche es erneut.',
  'backend-busy-for': 'Der Server antwortete mit {answer}. Versuche es in {seconds} s erneut.',
  'context-overflow': 'Der Server antwortete mit {answer}. Kürze das Gespräch oder gib dem Modell mehr Kontext.',
  'pictures-refused':
    'Der Server antwortete mit {answer}. Lass das Bild weg oder wähle ein Modell, das Bilder versteht.',

  // loading
  'code-not-loaded': 'Ein Teil des Chats wurde nicht geladen. Prüfe die Verbindung und lade die Seite neu.',

  // protocol
  'other-person': 'Seit das geschrieben wurde, hat sich jemand anderes angemeldet. Deshalb wurde es nicht gesendet.',
  'sign-in-needed': 'Melde dich an, um dieses Gespräch zu öffnen.',
  'token-needed': 'Dieser Server braucht sein Token im Header „Authorization: Bearer …“.',
  'may-not-read': 'Du darfst dieses Gespräch nicht lesen.',

  // server
  'server-host-unlisted': 'Dieser Hostname steht nicht in den „hosts“ des Servers.',
  'server-local-only':
    'Dieser Server antwortet nur auf seinem eigenen Rechner. Für andere braucht er ein Token oder einen authorize-Hook.',
  'server-origin-unlisted': 'Der Ursprung dieser Seite steht nicht in den „origins“ des Servers.',
  'server-no-such-path': 'Diesen Pfad gibt es auf dem Server nicht. Prüfe den Endpunkt.',
  'server-not-started':
    'Der Server konnte nicht starten. Der Grund steht in seinem Protokoll. Es wird erneut versucht.',
  'server-restarting': 'Der Server startet neu. Neuer Versuch läuft.',
  'server-database-down': 'Der Server erreicht seine Datenbank nicht. Neuer Versuch läuft.',
  'server-failed': 'Auf dem Server ist etwas schiefgegangen. Neuer Versuch läuft.',
  'server-request-too-large': 'Das ist zu groß. Der Server nimmt höchstens {bytes} Bytes auf einmal an.',
  'server-too-many-requests': 'Das sind mehr als {limit} Anfragen pro Minute. Warte {seconds} s.',
  'server-too-many-refusals':
    'Zu viele Anfragen wurden abgelehnt. Das sind mehr als {limit} Anfragen pro Minute. Warte {seconds} s.',
  'file-damaged': '{name} ist beschädigt: Die Daten-URL lässt sich nicht lesen.',
  'file-missing': 'Diese Datei ist nicht mehr gespeichert.',
  'file-too-large': '{name} ist zu groß. Dieser Server nimmt Dateien bis {megabytes} MB an.',
  'file-not-uploaded': '{name} liegt nicht auf dem Server. Hänge die Datei noch einmal an.',
  'proxy-too-large': 'Das ist zu groß für einen Proxy vor dem Server.',
  'server-no-such-file': 'Diese Datei gehört nicht zu diesem Gespräch oder ist nicht für dich bestimmt.',
  'server-address-streams': 'Aus deinem Netzwerk sind zu viele Gespräche offen. Versuche es gleich noch einmal.',
  'server-address-turns': 'Für dein Netzwerk laufen zu viele Antworten. Versuche es gleich noch einmal.',
  'server-address-budget':
    'Dein Netzwerk hat seine Beiträge oder Tokens für heute aufgebraucht. Um Mitternacht (UTC) gibt es neue.',
  'server-own-uploads': 'Du hast das Limit von {limit} gleichzeitigen Uploads erreicht.',
  'server-address-uploads': 'Aus deinem Netzwerk laufen zu viele Uploads. Versuche es gleich noch einmal.',
  'server-all-uploads': 'Auf dem Server laufen zu viele Uploads. Versuche es gleich noch einmal.',
  'server-own-space':
    'Deine Gespräche haben das Limit von {megabytes} MB erreicht. Leere eines, oder lösche einige und warte ein paar Minuten.',
  'server-address-space': 'Die Gespräche aus deinem Netzwerk haben das Limit von {megabytes} MB erreicht.',
  'server-all-space': 'Der Speicher dieses Servers ist voll. Sag den Betreibern dieser Website Bescheid.',
  'server-own-streams': 'Du hast das Limit von {limit} gleichzeitig offenen Gesprächen erreicht.',
  'server-all-streams': 'Auf dem Server sind zu viele Gespräche offen. Versuche es gleich noch einmal.',
  'server-own-turns': 'Du hast das Limit von {limit} gleichzeitigen Antworten erreicht.',
  'server-all-turns': 'Auf dem Server laufen zu viele Antworten. Versuche es gleich noch einmal.',
  'server-own-budget': 'Deine Beiträge oder Tokens für heute sind aufgebraucht. Um Mitternacht (UTC) gibt es neue.',
  'server-all-budget':
    'Die Beiträge oder Tokens dieses Servers für heute sind aufgebraucht. Um Mitternacht (UTC) gibt es neue.',
  'server-waiting-too-large': 'Die wartenden Nachrichten haben zu viele Zeichen: {count}. Das Limit liegt bei {limit}.',
  'server-name-crowded': 'Hier heißen schon zu viele „{name}“. Wähle einen anderen Namen.',
  'server-model-not-offered': 'Dieser Server bietet das Modell „{model}“ nicht an. Zur Wahl stehen: {models}.',
  'server-no-models': 'Dieser Server bietet das Modell „{model}“ nicht an. Lass das Feld für das Modell leer.',
  'server-over-ceiling': 'Dieser Server erlaubt für „{field}“ höchstens {limit}.',
  'server-cannot-restore':
    'Es lässt sich nicht zurückholen: Es wurde endgültig gelöscht, oder seine ID wurde neu vergeben.',
  'server-model-overflow': 'Das Gespräch ist zu lang für das Modell. Kürze es oder beginne ein neues.',
  'server-model-busy': 'Das Modell ist ausgelastet. Versuche es gleich noch einmal.',
  'server-model-refused':
    'Der Server des Modells hat die Anfrage abgelehnt ({status}). Gib dem Betreiber dieser Website Bescheid.',
  'server-model-failed':
    'Das Modell hat seine Antwort nicht beendet. Versuche es erneut. Einzelheiten stehen im Protokoll des Servers.',
  'server-instructions-failed': 'Die Anweisungen konnten nicht erstellt werden. Der Grund steht im Log des Servers.',
  'server-tool-failed': 'Das Werkzeug ist fehlgeschlagen. Einzelheiten stehen im Protokoll des Servers.',

  // store/runner
  'reply-empty': '{name} hat eine leere Antwort gesendet. Versuche es erneut oder springe zum nächsten Agenten.',
  'reply-empty-at-limit':
    '{name} hat das Token-Limit erreicht, ohne etwas zu schreiben. Erhöhe das Limit und versuche es erneut.',
  'reply-for-another':
    '{name} hat nur im Namen von jemand anderem geschrieben. Versuche es erneut oder gehe zum nächsten Agenten.',
  'reply-withheld': 'Der Inhaltsfilter des Backends hat die Antwort von {name} zurückgehalten. Formuliere es anders.',
  'reply-too-long': 'Die Antwort wurde bei {count} Zeichen gestoppt. Lege ein Token-Limit fest.',
  'no-room-for-speaker': 'Für „{name}“ ist kein Platz mehr.',
  'prompt-cut':
    'Das Modell von {name} hat nur einen Teil des Gesprächs gelesen. Ab jetzt erhält es die erste Frage und die neuesten Nachrichten.',
  'mcp-not-loaded': 'Der MCP-Client wurde nicht geladen. Die Agenten machen ohne diese Werkzeuge weiter: {names}.',
  'mcp-unavailable':
    'Der MCP-Server dieser Werkzeuge ist nicht erreichbar. Die Agenten machen ohne sie weiter: {names}.',
  'mcp-url-invalid':
    'Die „url“ des MCP-Servers „{name}“ muss mit http://, https:// oder „/“ beginnen und darf kein Passwort enthalten.',
  'mcp-not-reached': 'Nicht ausgeführt: Der Server dieses Werkzeugs ist nicht erreichbar.',
  'mcp-refused': 'Nicht ausgeführt: Der Server dieses Werkzeugs antwortete mit {status}.',
  'mcp-failed': 'Das Werkzeug meldet einen Fehler: {reason}',
  'mcp-answer-lost':
    'Es kam keine Antwort. Der Aufruf wurde vielleicht trotzdem ausgeführt und sollte nur nach Rückfrage wiederholt werden.',
  'mcp-not-repeated': 'Nicht ausgeführt: Derselbe Aufruf wurde vielleicht schon ausgeführt.',
  'tool-not-offered': 'Diese Seite hat kein Werkzeug namens „{name}“.',
  'context-unreadable': 'Der Kontext der Seite wurde weggelassen. {reason}',
  'context-too-large': 'Der Kontext der Seite wurde weggelassen. Er hat {count} Zeichen, erlaubt sind {limit}.',
  'memory-failed':
    'Die früheren Nachrichten ließen sich nicht zusammenfassen, daher hat {name} ohne einige von ihnen geantwortet. {reason}',
  'memory-empty': 'Die Zusammenfassung war leer.',
  'transferred-already': 'Nicht ausgeführt: Das Gespräch wurde schon übergeben.',
  'tool-arguments-wrong': 'Nicht ausgeführt: Die Argumente passen nicht zum Werkzeug. {reason}',
  'tool-result-too-long': 'Das Ergebnis ist länger als {count} Zeichen.',
  'output-invalid': '{name} hat zweimal nicht in der verlangten Form geantwortet. {reason}',
  'output-cut-off':
    '{name} hat das Token-Limit erreicht, bevor die Antwort vollständig war. Erhöhe das Limit und versuche es erneut.',
  'run-at-cap': 'Der Lauf hat sein Limit erreicht.',
  'planning-not-possible': 'Dieses Backend wählt selbst, wer spricht.',
  'too-many-phases': 'Der Modus „{mode}“ hat mehr als {limit} Phasen durchlaufen.',

  // store/import-export
  'import-too-large': 'Die Datei ist zu groß: {size} MB. Das Limit liegt bei {limit} MB.',
  'import-not-json': 'Es wurde nichts importiert. Die Datei ist kein JSON ({detail}). Wähle einen JSON-Export.',
  'import-not-an-export':
    'Es wurde nichts importiert. Die Datei ist kein exportiertes Gespräch: Ihr Typ ist nicht „{type}“.',
  'import-newer-format':
    'Es wurde nichts importiert. Die Datei hat das Format {format} aus einer neueren Version. Diese liest bis Format {known}.',
  'import-too-nested': 'Es wurde nichts importiert. Die Datei ist zu tief verschachtelt. Erlaubt sind {count} Ebenen.',
  'import-unknown-mode': 'Es wurde nichts importiert. Der Modus passt nicht: Diese Seite hat nur {modes}.',
  'import-field-missing': 'Es wurde nichts importiert. {field} fehlt.',
  'import-field-wrong': 'Es wurde nichts importiert. {field} ist falsch: {detail}.',

  // sync
  'not-saving': 'Der Verlauf wird nicht gespeichert. {reason}',
  'storage-not-loaded':
    'Der Verlauf wird nicht gespeichert, weil ein Teil des Chats nicht geladen wurde. Neuer Versuch läuft.',
  'storage-silent': 'Der Verlauf wird nicht gespeichert. Der Speicher hat {seconds} s lang nicht geantwortet.',
  'storage-conflicts': 'Der Verlauf wird nicht gespeichert. Der Speicher meldet immer wieder einen neueren Stand.',
  'newer-format':
    'Eine neuere Version dieser Seite hat das Gespräch gespeichert, daher bleibt es unverändert. Lade neu, um diese Version zu erhalten.',
  'would-replace-newer':
    'Der Verlauf wird nicht gespeichert. Das würde ersetzen, was die neuere Version gespeichert hat.',
  'would-replace-damaged': 'Der Verlauf wird nicht gespeichert. Das würde die beschädigten Daten ersetzen.',
  'history-rescued':
    'Der gespeicherte Verlauf war beschädigt und ließ sich nicht ganz wiederherstellen. Die lesbaren Nachrichten stehen hier. Die beschädigten Daten werden aufbewahrt.',
  'history-rescued-unsaved':
    'Der gespeicherte Verlauf war beschädigt und ließ sich nicht ganz wiederherstellen. Die lesbaren Nachrichten stehen hier. Er bleibt unverändert.',
  'history-lost':
    'Der gespeicherte Verlauf war beschädigt und ließ sich nicht wiederherstellen. Die beschädigten Daten werden aufbewahrt.',
  'history-lost-unsaved':
    'Der gespeicherte Verlauf war beschädigt und ließ sich nicht wiederherstellen. Er bleibt unverändert.',
  'history-gone': 'Der gespeicherte Verlauf wurde entfernt, also beginnt dieses Gespräch von vorn.',
  'link-not-loaded': 'Es wird nichts gesendet, weil ein Teil des Chats nicht geladen wurde. Neuer Versuch läuft.',
  'server-unreachable': '{origin} ist nicht erreichbar. Prüfe die Verbindung.',
  'server-answered': 'Der Server antwortete mit {status}.',
  'server-not-found': 'Der Server antwortete mit {status}. Prüfe den Endpunkt und einen vorgeschalteten Proxy.',
  'not-a-roundtable-server': 'Der Endpunkt ist kein agent-roundtable-Server. Prüfe seinen Pfad.',
  'stream-ended': 'Die Verbindung zum Server ist abgerissen. Neuer Versuch läuft.',
  'waits-for-sign-in':
    'Das wurde nicht gesendet. Es wird gesendet, sobald sich die Person, die es schrieb, wieder anmeldet.',
  'cancelled-by-another': 'Jemand hat deine wartende Nachricht zurückgezogen. Sie steht wieder im Eingabefeld.',
  'erased-unsent': 'Das wurde vor dem Senden gelöscht.',
};
