// The entry of a review process.
import { childScript } from '../processes/child-script.js';

export const REVIEW_SCRIPT = childScript(import.meta.url, async () => (await import('./review-task.js')).runReviewTask);
