/** The card beside a reply. It shows the service as the config has it today, or nothing if it has gone. */
import type { JSX } from 'react';
import { servicesOf } from '../../safety/site';
import { SITE } from '../site';
import { ServiceView } from './ServiceView';

export function Card({ name }: { name: string }): JSX.Element | null {
  const service = servicesOf(SITE).find((each) => each.name === name);
  return service ? <ServiceView service={service} /> : null;
}
