/** The two products have several variants, of which each device runs its quickest. */
import { at, range } from '../../common/arrays';

/** A product is best cut up one way for one token, another for a few, and a third for many. */
export const SHAPES = { one: 1, few: 8, many: 32 } as const;
export type Shape = keyof typeof SHAPES;

export function shapeOf(tokens: number): Shape {
  return tokens <= SHAPES.one ? 'one' : tokens <= SHAPES.few ? 'few' : 'many';
}

export const TIMED_KERNELS = ['linear', 'linear4'] as const;
export type TimedKernel = (typeof TIMED_KERNELS)[number];

/** The variants that a device can run. Each kernel's first serves until others are chosen. */
export type Variants = Record<TimedKernel, readonly string[]>;

/** The variant that serves each shape. */
export type VariantChoice = Record<Shape, string>;
export type VariantChoices = Record<TimedKernel, VariantChoice>;

export function onlyVariant(variant: string): VariantChoice {
  return { one: variant, few: variant, many: variant };
}

/** Choices that between them use every variant of both kernels. The first is the default. */
export function everyVariant({ linear, linear4 }: Variants): VariantChoices[] {
  return range(Math.max(linear.length, linear4.length)).map((i) => ({
    linear: onlyVariant(at(linear, i % linear.length)),
    linear4: onlyVariant(at(linear4, i % linear4.length)),
  }));
}

export function defaultVariants(variants: Variants): VariantChoices {
  return at(everyVariant(variants), 0);
}
