import { annotated, isMetaWithinLimit, type Annotation } from '../meta.js';
import { findMessage, updateMessage } from '../state.js';
import { checkVisible } from './conditions.js';
import { CHOICE, type Kinds } from './kind.js';

export interface AnnotationEdits {
  annotate: Annotation & { messageId: string };
}

export const annotationKinds: Kinds<AnnotationEdits> = {
  annotate: {
    ...CHOICE,
    needs: 'speak',
    control: null,
    check: (situation, { messageId }) => checkVisible(situation, findMessage(situation, messageId)),
    apply(draft, edit) {
      const message = findMessage(draft, edit.messageId);
      if (!message || message.deleted) return;
      const changed = annotated(message, edit);
      if (isMetaWithinLimit(changed)) updateMessage(draft, message.id, () => changed);
    },
  },
};
