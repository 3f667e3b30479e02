import type { Project } from '../../../loader/model.ts';
import type { Data } from '../../../source/data.ts';

export const marketplaceEntriesOf = ({ marketplaces }: Project): Data[] =>
  marketplaces.flatMap(({ data }) => data.get('plugins').items());

/** Each plugin.json, and each marketplace entry, which takes the same fields. */
export const manifestsOf = (project: Project): Data[] => [
  ...project.plugins.flatMap(({ manifest }) => manifest ?? []),
  ...marketplaceEntriesOf(project),
];
