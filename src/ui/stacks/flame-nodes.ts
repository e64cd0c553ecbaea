import { interpolateLab } from 'd3';
import { formatDuration } from '../../base/units.ts';
import type { FlameNode } from '../../protocol/stacks.ts';
import { colourOfFunction } from '../../scene/samples.ts';
import { colourOfKind, type Theme } from '../../scene/theme.ts';

/** A box of a flame graph, and those that it calls. */
export interface FlameBox {
  name: string;
  /** Its width, in any unit. */
  size: number;
  colour: string;
  hint: string;
  children: FlameBox[];
}

function titleOf({ name, origin }: FlameNode): string {
  return origin ? `${name} (${origin})` : name || 'All';
}

export function plainFlame(node: FlameNode, theme: Theme, wholeNs = node.totalNs): FlameBox {
  return {
    name: node.name,
    size: node.totalNs,
    colour: node.kind === null ? colourOfFunction(theme, node.name) : colourOfKind(theme, node.kind),
    hint: `${titleOf(node)}: ${formatDuration(node.totalNs)}, ${((100 * node.totalNs) / wholeNs).toFixed(1)}%`,
    children: node.children.map((child) => plainFlame(child, theme, wholeNs)),
  };
}

/** Red and blue stay apart for colour-blind readers. */
export function changeColours({ name, dim }: Theme): Record<'more' | 'same' | 'less', string> {
  return name === 'light'
    ? { more: '#ee8566', same: '#e6e8eb', less: '#78a9e8' }
    : { more: '#b5482e', same: dim, less: '#2f63ad' };
}

/**
 * Two flame graphs as one, for two ranks or two runs. A box is as wide as both its times together, so that what only one
 * of them does is there too. It is coloured by how much more or less time `subject` spent in it than `baseline`.
 */
export function differentialFlame(
  subject: FlameNode,
  baseline: FlameNode,
  theme: Theme,
  labels: [string, string],
): FlameBox {
  const colours = changeColours(theme);
  const merge = (own: FlameNode | undefined, other: FlameNode | undefined): FlameBox => {
    const node = (own ?? other) as FlameNode;
    const [ownNs, otherNs] = [own?.totalNs ?? 0, other?.totalNs ?? 0];
    const change = (ownNs - otherNs) / Math.max(ownNs, otherNs, 1);
    const [ownChildren, otherChildren] = [own, other].map(
      (side) => new Map(side?.children.map((child) => [child.name, child])),
    );
    const names = [...new Set([...ownChildren.keys(), ...otherChildren.keys()])].sort();
    return {
      name: node.name,
      size: ownNs + otherNs,
      colour: interpolateLab(colours.same, change > 0 ? colours.more : colours.less)(Math.abs(change)),
      hint: `${titleOf(node)}: ${formatDuration(ownNs)} ${labels[0]}, ${formatDuration(otherNs)} ${labels[1]}`,
      children: names.map((name) => merge(ownChildren.get(name), otherChildren.get(name))),
    };
  };
  return merge(subject, baseline);
}
