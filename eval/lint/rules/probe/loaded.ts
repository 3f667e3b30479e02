import type { Document } from '../../../loader/model.ts';
import { isOn, textOf } from '../../field-values.ts';
import type { HostLoad } from './evidence.ts';

/** The host turns the odd characters of a name into dashes. */
export const fold = (name: string): string => name.replace(/[^\w:]/g, '-');

/** Each name that the host might list it by. */
export function namesOf({ name, fields }: Document): string[] {
  const alias = textOf(fields.get('name'));
  return [name, ...(alias ? [alias, name.replace(/[^:]*$/, () => alias)] : [])].map(fold);
}

/** The host's list of slash commands leaves out a skill that only the model may start. */
const isHidden = ({ fields }: Document): boolean =>
  fields.get('user-invocable').exists && !isOn(fields.get('user-invocable'));

/** Whether the host lists a skill, command or agent, or would not list it in any case. */
export function isLoaded(document: Document, host: HostLoad): boolean {
  const listed = (document.kind === 'agent' ? host.agents : host.commands).map(fold);
  return isHidden(document) || namesOf(document).some((name) => listed.includes(name));
}
