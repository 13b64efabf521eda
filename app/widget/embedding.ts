/** Whether this page is the widget's frame, and for whom. */
import { createStore } from 'zustand/vanilla';
import type { Options } from './messages';
import { inheritedSlot, scopeOf } from './slots';

export const IS_WIDGET = 'widget' in document.documentElement.dataset;

const given = new URLSearchParams(IS_WIDGET ? location.hash.slice(1) : '');

/** The origin of the page around it. Nothing is shown until a message has come from there. */
export const HOST = given.get('host') ?? '';
/** A page on the frame's own origin can read all that is in it. */
export const IS_EXPOSED = HOST === location.origin;
/** Goes into the name of all that is stored, which keeps each host and the app apart. */
export const SCOPE = IS_WIDGET
  ? scopeOf(HOST, inheritedSlot(HOST, given.get('slot') ?? '', given.get('place')))
  : '';

/** The element's attributes. */
export const widgetStore = createStore<Options>(() => ({}));
