export { type CodeChange, javaScriptFor, jsxFor } from './code.ts';
export { editsBetween, type FieldEdit, valueAt, withValueAt, writeOf } from './edits.ts';
export { PageMirror, type PageObject } from './mirror.ts';
export { readReply, WAITING_MESSAGES } from './replies.ts';
