import { annotated, isMetaWithinLimit, MAX_META_LENGTH, type Annotation } from '../meta.js';
import { findMessage, updateMessage } from '../state.js';
import { checkVisible, refuseIf } from './conditions.js';
import { CHOICE, type Kinds } from './kind.js';

export interface AnnotationEdits {
  annotate: Annotation & { messageId: string };
}

export const annotationKinds: Kinds<AnnotationEdits> = {
  annotate: {
    ...CHOICE,
    needs: 'speak',
    control: null,
    check(situation, edit) {
      const message = findMessage(situation, edit.messageId);
      const isTooLarge = message && !isMetaWithinLimit(annotated(message, edit));
      return checkVisible(situation, message) ?? refuseIf(isTooLarge, 'meta-too-large', { limit: MAX_META_LENGTH });
    },
    apply(draft, edit) {
      const message = findMessage(draft, edit.messageId);
      if (!message || message.deleted) return;
      const changed = annotated(message, edit);
      if (isMetaWithinLimit(changed)) updateMessage(draft, message.id, () => changed);
    },
  },
};
