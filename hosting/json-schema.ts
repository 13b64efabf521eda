/** The config's JSON Schema, with which an editor completes its fields and marks the wrong ones. */
import * as z from 'zod/mini';
import { configSchema, SPELLINGS } from './config';

export function jsonSchema(): object {
  const schema = z.toJSONSchema(configSchema, {
    target: 'draft-7',
    io: 'input',
    override({ jsonSchema: part }) {
      const { properties, items } = part;
      for (const [spelling, name] of Object.entries(SPELLINGS))
        if (properties?.[name]) properties[spelling] = properties[name];
      if ((items as typeof part | undefined)?.type === 'string')
        Object.assign(part, { type: ['array', 'string'] });
    },
  });
  return { ...schema, title: "An organisation's config for Attune" };
}
