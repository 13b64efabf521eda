/** Names the weights that an export ships, from their manifest. */
import { sum } from '../../../common/arrays';
import { createHash } from 'node:crypto';
import type { MatcherManifest } from '../../../models/matcher';
import type { StoredModel } from '../../../models/weights/files';
import { filesOf, type Manifest } from '../../../models/weights/manifest';
import type { Html } from '../../html';
import { table } from './parts';

type Role = 'reader' | 'tunedReader' | 'listener' | 'large';

const ROLES: Record<Role, string> = {
  reader: 'The reader, which looks for risk',
  tunedReader: 'A tuned reader, which plays no part in that',
  listener: 'The listener, which writes replies',
  large: 'A larger listener, which a visitor may choose',
};

/** A manifest does not name a model's origin. Those of Attune's own differ in layers and width. */
const BACKBONES: Record<string, string> = {
  '6×384': 'all-MiniLM-L6-v2',
  '8×512': 'flan-t5-small',
  '32×960': 'SmolLM2-360M-Instruct',
  '24×2048': 'SmolLM2-1.7B-Instruct',
};

export interface Manifests {
  exported: Manifest;
  /** That of the weights which come with Attune. */
  shipped: Manifest;
  /** Only a site with resources has one. */
  matcher: MatcherManifest | undefined;
}

function fingerprintOf(entry: StoredModel | undefined): string | undefined {
  const hashes = entry && filesOf(entry).map(({ sha256 }) => sha256);
  return hashes && createHash('sha256').update(hashes.join()).digest('hex').slice(0, 12);
}

export const isShipped = (role: Role, { exported, shipped }: Manifests): boolean =>
  fingerprintOf(exported[role]) === fingerprintOf(shipped[role]);

function sizeOf(entry: StoredModel): string {
  const megabytes = sum(filesOf(entry).map(({ bytes }) => bytes)) / 1e6;
  return `${megabytes.toFixed(1)} MB, ${fingerprintOf(entry) ?? ''}`;
}

export function weightsIn(manifests: Manifests): Html {
  const { exported, matcher } = manifests;
  const rows = (Object.keys(ROLES) as Role[]).flatMap((role) => {
    const entry = exported[role];
    if (!entry) return [];
    const { layers, width } = entry.config;
    const backbone = BACKBONES[`${layers}×${width}`];
    const origin = isShipped(role, manifests)
      ? `Attune’s own${backbone ? `, trained from ${backbone} (Apache-2.0)` : ''}`
      : `Not the one that comes with Attune. It has ${layers} layers of width ${width}${backbone ? `, as ${backbone} has` : ''}. Ask its maker for its data and licence.`;
    return [[ROLES[role], origin, sizeOf(entry)]];
  });
  if (matcher)
    rows.push([
      'The matcher, which chooses a resource’s card',
      'all-MiniLM-L6-v2 (Apache-2.0), with no training',
      sizeOf(matcher),
    ]);
  return table(['Model', 'Weights', 'Size, fingerprint'], rows);
}
