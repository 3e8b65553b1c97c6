//! Placing cards in layers, and routing arrows so that none passes through a card or a label.
//!
//! Every arrow leaves the front of its card, through a column of labels, and enters the back of its
//! target. It bends only in the gaps between layers; a layer that it has to cross gives it a lane.
//! A picture too long for one line snakes, each band being the one before turned half round, so
//! that the arrows at a turn are nested like the lanes of a running track.

use std::ops::Range;

use petgraph::graph::NodeIndex;

use super::ordering::{self, Slot, Slots};
use super::{Arrow, Outline, Point, text_width};
use crate::export::options::Direction;

pub(in crate::export) const LABEL_FONT: f64 = 11.0;
/// From a card to its arrows' labels.
const LEAD: f64 = 8.0;
const ARROWHEAD: f64 = 8.0;
const CARD_MARGIN: f64 = 14.0;
const LANE: i32 = 8;
/// A picture is folded if it would be more than about this many times as long as it is broad.
const LONGEST: f64 = 4.5;
/// Up to so many layers it is still better to keep the spine straight, if it has anything beside it.
const STRAIGHT_LAYERS: usize = 16;

pub(in crate::export) struct Layout {
    direction: Direction,
    slots: Slots,
    /// By slot. The cards come first.
    offsets: Vec<i32>,
    /// By arrow.
    ways: Vec<Way>,
    /// These sizes are as if depth ran right.
    card: Point,
    label: Point,
    heading: Point,
    gap: f64,
    /// The least and the greatest offset in use.
    across: (f64, f64),
    layers_per_band: usize,
    /// The room for turning before the first layer of a band, and after the last.
    ends: (f64, f64),
    pub(in crate::export) size: Point,
    pub(in crate::export) is_folded: bool,
    pub(in crate::export) is_too_long: bool,
}

/// The slots that an arrow passes, and how far from the middle of each card it attaches.
struct Way {
    source: usize,
    lanes: Range<usize>,
    target: usize,
    /// In steps of one label.
    exit: f64,
    /// In pixels.
    entry: f64,
}

/// The shape of an arrow.
pub(in crate::export) struct Route {
    /// From the card to the label.
    pub(in crate::export) lead: [Point; 2],
    pub(in crate::export) label: Point,
    /// Cubic Bézier curves from the label on, with a straight lane between each and the next.
    pub(in crate::export) curves: Vec<[Point; 4]>,
    pub(in crate::export) tip: Point,
}

/// A point, and whether an arrow passes it toward greater `x` (1) or lesser (-1).
type Gate = (Point, f64);

impl Layout {
    pub(in crate::export) fn new(
        outline: &Outline,
        arrows: &[Arrow],
        direction: Direction,
    ) -> Self {
        let widest = |texts: &mut dyn Iterator<Item = &String>, size| {
            texts.map(|text| text_width(text, size)).fold(0.0, f64::max)
        };
        let label = Point::new(
            widest(&mut arrows.iter().map(|arrow| &arrow.label), LABEL_FONT) + 5.0,
            13.0,
        );
        let heading = widest(&mut outline.layers.iter().map(|(heading, _)| heading), 12.0);
        let heading =
            if heading == 0.0 { Point::default() } else { Point::new(heading + 12.0, 22.0) };
        let card = outline.look.card.facing(direction);
        let label = label.facing(direction);
        let heading = heading.facing(direction);

        let (slots, ways) = slots_of(outline, arrows, card.y, label.y);
        let offsets = ordering::offsets(&slots, outline.layers.len());
        let across = slots.node_weights().zip(&offsets).fold(
            (0.0, 0.0),
            |(least, most): (f64, f64), (slot, &offset)| {
                (
                    least.min((offset - slot.thickness / 2).into()),
                    most.max((offset + slot.thickness / 2).into()),
                )
            },
        );
        let layers = outline.layers.len();
        let breadth = across.1 - across.0 + heading.y;
        let is_bare = slots.node_count() == layers;
        // Broader layers make steeper arrows, which need more room.
        let gap = if is_bare { 24.0 } else { (breadth / 11.0).clamp(36.0, 800.0).round() };
        let pitch = card.x + LEAD + label.x + gap;
        let is_too_long = layers as f64 * pitch > LONGEST * (breadth + 90.0);
        let is_folded = is_too_long && (is_bare || layers > STRAIGHT_LAYERS);
        let layers_per_band = if is_folded {
            let shape = if direction == Direction::Right { 1.6 } else { 0.9 };
            let bands = (layers as f64 * pitch / (shape * breadth)).sqrt().round().max(2.0);
            layers.div_ceil(bands as usize)
        } else {
            layers
        };
        let bands = layers.div_ceil(layers_per_band);
        let returns = ways.iter().any(|way| way.returns(&slots));
        let turn = |is_needed: bool| {
            if is_needed {
                LEAD + label.x
                    + turn_reach(if is_bare { breadth } else { 2.0 * breadth }) * 0.75
                    + 4.0
            } else if returns {
                LEAD + label.x + gap
            } else {
                2.0
            }
        };
        let ends = (turn(bands > 2), turn(bands > 1));
        let length = ends.0 + (layers_per_band - 1) as f64 * pitch + card.x + ends.1;
        let size = Point::new(length, bands as f64 * breadth).facing(direction);
        let mut layout = Self {
            direction,
            slots,
            offsets,
            ways,
            card,
            label,
            heading,
            gap,
            across,
            layers_per_band,
            ends,
            size,
            is_folded,
            is_too_long,
        };
        layout.fan_out(arrows);
        layout
    }

    /// Spreads the arrows over each side of a card in the order of their other ends, around the
    /// spine where that is one of them.
    fn fan_out(&mut self, arrows: &[Arrow]) {
        let is_on_spine = |card| self.slots[NodeIndex::new(card)].is_on_spine;
        for leaving in [true, false] {
            let ends = |way: &Way| match leaving {
                true => (way.source, way.lanes.clone().next().unwrap_or(way.target)),
                false => (way.target, way.lanes.clone().next_back().unwrap_or(way.source)),
            };
            let mut order: Vec<_> = self
                .ways
                .iter()
                .map(ends)
                .enumerate()
                .map(|(way, (card, other))| (card, self.offsets[other], way))
                .collect();
            order.sort_unstable();
            for side in order.chunk_by(|a, b| a.0 == b.0) {
                let last = (side.len() - 1) as f64;
                let spine = side
                    .iter()
                    .position(|&(card, _, way)| arrows[way].is_heavy && is_on_spine(card));
                let middle = spine.map_or(last / 2.0, |place| place as f64);
                let step =
                    ((self.card.y / 2.0 - 5.0) / middle.max(last - middle).max(1.0)).min(12.0);
                for (place, &(.., way)) in side.iter().enumerate() {
                    match leaving {
                        true => self.ways[way].exit = place as f64 - middle,
                        false => self.ways[way].entry = (place as f64 - middle) * step,
                    }
                }
            }
        }
    }

    /// The point `ahead` of the middle of `layer` and `aside` from the spine, with its band's heading.
    fn gate(&self, layer: usize, ahead: f64, aside: f64) -> Gate {
        let band = layer / self.layers_per_band;
        let place = layer % self.layers_per_band;
        let (sense, place, across) = match band % 2 {
            0 => (1.0, place, aside - self.across.0),
            _ => (-1.0, self.layers_per_band - 1 - place, self.across.1 - aside),
        };
        let pitch = self.card.x + LEAD + self.label.x + self.gap;
        let along = self.ends.0 + self.card.x / 2.0 + place as f64 * pitch + sense * ahead;
        let breadth = self.across.1 - self.across.0 + self.heading.y;
        (Point::new(along, band as f64 * breadth + self.heading.y + across), sense)
    }

    fn gate_of(&self, slot: usize, ahead: f64, aside: f64) -> Gate {
        self.gate(
            self.slots[NodeIndex::new(slot)].layer,
            ahead,
            f64::from(self.offsets[slot]) + aside,
        )
    }

    pub(in crate::export) fn centre(&self, card: usize) -> Point {
        self.gate_of(card, 0.0, 0.0).0.facing(self.direction)
    }

    /// The middle of a layer's heading.
    pub(in crate::export) fn heading(&self, layer: usize) -> Point {
        let [a, b] = [self.across.0, self.across.1].map(|aside| self.gate(layer, 0.0, aside).0);
        Point::new(a.x, a.y.min(b.y) - self.heading.y / 2.0).facing(self.direction)
    }

    pub(in crate::export) fn route(&self, arrow: usize) -> Route {
        let way = &self.ways[arrow];
        let half = self.card.x / 2.0;
        let aside = way.exit * self.label.y;
        let front = half + LEAD + self.label.x;
        let port = aside.clamp(5.0 - self.card.y / 2.0, self.card.y / 2.0 - 5.0);
        let point = |slot, ahead, aside| self.gate_of(slot, ahead, aside).0.facing(self.direction);

        let mut gates = vec![self.gate_of(way.source, front, aside)];
        for lane in way.lanes.clone() {
            let back = self.gate_of(lane, -half - ARROWHEAD, 0.0);
            let front = self.gate_of(lane, front, 0.0);
            let reversed = |(point, sense): Gate| (point, -sense);
            gates.extend(if way.returns(&self.slots) {
                [reversed(front), reversed(back)]
            } else {
                [back, front]
            });
        }
        gates.push(self.gate_of(way.target, -half - ARROWHEAD, way.entry));
        let curve = |&[from, to]: &[Gate; 2]| {
            self.curve(from, to).map(|point| point.facing(self.direction))
        };
        Route {
            lead: [point(way.source, half, port), point(way.source, half + LEAD, aside)],
            label: point(way.source, front - self.label.x / 2.0, aside),
            curves: gates.as_chunks().0.iter().map(curve).collect(),
            tip: point(way.target, -half, way.entry),
        }
    }

    fn curve(&self, (from, out): Gate, (to, back): Gate) -> [Point; 4] {
        let band =
            |point: Point| (point.y / (self.across.1 - self.across.0 + self.heading.y)).floor();
        let reach = if out == back {
            (to.x - from.x).abs() * 0.55
        } else if band(from) == band(to) {
            turn_reach(to.y - from.y).min(self.gap - ARROWHEAD)
        } else {
            turn_reach(to.y - from.y)
        };
        // Both handles of a turn lie beyond both its ends, so it stays clear of their cards.
        let [start, end] =
            if out == back { [from.x, to.x] } else { [out * (out * from.x).max(out * to.x); 2] };
        [from, Point::new(start + out * reach, from.y), Point::new(end - back * reach, to.y), to]
    }
}

/// How far the handles of a turn of this width stand out.
fn turn_reach(width: f64) -> f64 {
    12.0 + width.abs() * 0.22
}

impl Way {
    fn returns(&self, slots: &Slots) -> bool {
        slots[NodeIndex::new(self.target)].layer <= slots[NodeIndex::new(self.source)].layer
    }
}

/// A slot for each card, and then a lane for each layer that an arrow crosses.
fn slots_of(outline: &Outline, arrows: &[Arrow], card: f64, label: f64) -> (Slots, Vec<Way>) {
    let mut exits = vec![0_u32; outline.card_count()];
    arrows.iter().for_each(|arrow| exits[arrow.source] += 1);
    let mut slots = Slots::new();
    for (layer, (_, cards)) in outline.layers.iter().enumerate() {
        for id in cards.clone() {
            let is_on_spine = outline.spine.binary_search(&id).is_ok();
            // Beside the spine, all the other labels may be on one side.
            let labels =
                f64::from(if is_on_spine { (2 * exits[id]).saturating_sub(1) } else { exits[id] });
            let thickness = (card + CARD_MARGIN).max(labels * label + 4.0).ceil() as i32;
            slots.add_node(Slot { layer, thickness, is_on_spine });
        }
    }
    let mut way_of = |&Arrow { source, target, .. }: &Arrow| {
        let [from, to] = [source, target].map(NodeIndex::new);
        let first = slots[from].layer;
        let last = slots[to].layer;
        let first_lane = slots.node_count();
        let crossed: Vec<_> =
            if last > first { (first + 1..last).collect() } else { (last..=first).rev().collect() };
        let lane = |layer| slots.add_node(Slot { layer, thickness: LANE, is_on_spine: false });
        let lanes: Vec<_> = crossed.into_iter().map(lane).collect();
        // The ends of a returning arrow lie beside its cards, so both are tied to those.
        if let Some((&beside_source, &beside_target)) =
            lanes.first().zip(lanes.last()).filter(|_| last <= first)
        {
            slots.extend_with_edges([(from, beside_source), (to, beside_target)]);
            slots.extend_with_edges(lanes.windows(2).map(|pair| (pair[1], pair[0])));
        } else {
            slots.extend_with_edges(
                [&[from], &lanes[..], &[to]].concat().windows(2).map(|pair| (pair[0], pair[1])),
            );
        }
        Way { source, lanes: first_lane..slots.node_count(), target, exit: 0.0, entry: 0.0 }
    };
    let ways = arrows.iter().map(&mut way_of).collect();
    (slots, ways)
}
