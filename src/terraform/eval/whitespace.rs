//! What `~` and `<<-` take from a template's literals. HCL works line by line, and strips before it dedents.

use std::ops::Range;

use hcl_edit::Span;
use hcl_edit::expr::Expression;
use hcl_edit::template::{Directive, Element, Strip, Template};

/// Whether the `~` of what stands before and after a template strips its ends.
#[derive(Clone, Copy, Default)]
pub struct Ends {
    pub start: bool,
    pub end: bool,
}

impl Ends {
    fn between(before: Strip, after: Strip) -> Ends {
        Ends { start: before.strip_end(), end: after.strip_start() }
    }

    /// The elements of a template that has these ends, each with its own.
    pub fn of_each(self, template: &Template) -> impl Iterator<Item = (&Element, Ends)> {
        template.iter().enumerate().map(move |(index, element)| {
            let before = index.checked_sub(1).and_then(|before| template.get(before));
            let start = before.map_or(self.start, |before| markers(before).1.strip_end());
            (
                element,
                Ends { start, end: template.get(index + 1).map_or(self.end, |after| markers(after).0.strip_start()) },
            )
        })
    }

    /// A loop's body, or the branches of a condition.
    pub fn of_bodies(directive: &Directive) -> Vec<(&Template, Ends)> {
        match directive {
            Directive::For(it) => vec![(&it.for_expr.template, Ends::between(it.for_expr.strip, it.endfor_expr.strip))],
            Directive::If(it) => {
                let (otherwise, end) = (it.else_expr.as_ref(), it.endif_expr.strip);
                let first =
                    (&it.if_expr.template, Ends::between(it.if_expr.strip, otherwise.map_or(end, |it| it.strip)));
                [first].into_iter().chain(otherwise.map(|it| (&it.template, Ends::between(it.strip, end)))).collect()
            }
        }
    }
}

/// The first and the last marker of an element.
fn markers(element: &Element) -> (Strip, Strip) {
    match element {
        Element::Literal(_) => (Strip::None, Strip::None),
        Element::Interpolation(interpolation) => (interpolation.strip, interpolation.strip),
        Element::Directive(directive) => match directive.as_ref() {
            Directive::If(it) => (it.if_expr.strip, it.endif_expr.strip),
            Directive::For(it) => (it.for_expr.strip, it.endfor_expr.strip),
        },
    }
}

/// A heredoc or a file.
#[derive(Clone, Copy, Default)]
pub struct Raw {
    /// Where it stands in its source.
    start: usize,
    end: usize,
    indent: usize,
}

/// How far a line is indented, or `None` for a blank one.
fn indentation(line: &str) -> Option<usize> {
    let spaces = line.chars().take_while(|character| character.is_whitespace()).count();
    (!line.trim().is_empty() || !line.ends_with('\n')).then_some(spaces)
}

impl Raw {
    /// hcl-edit dedents too, but not within directives.
    pub fn of_heredoc(source: &str, heredoc: &Expression, template: &Template) -> Raw {
        let Range { start, end } = template.span().unwrap_or_default();
        let raw = Raw { start, end, indent: 0 };
        let is_flush = heredoc.span().and_then(|span| source.get(span)).is_some_and(|text| text.starts_with("<<-"));
        let starts_with_text = template.get(0).is_some_and(Element::is_literal);
        let least = (is_flush && starts_with_text).then(|| raw.least_indentation(source, template, Ends::default()));
        Raw { indent: least.flatten().unwrap_or_default(), ..raw }
    }

    fn least_indentation(self, source: &str, template: &Template, ends: Ends) -> Option<usize> {
        let of_element = |(element, ends): (&Element, Ends)| match element {
            Element::Literal(literal) => {
                let span = literal.span()?;
                let lines = self.stripped(source, span.clone(), ends);
                let leads_to_code = span.end < self.end && source[lines.last()?.0.clone()].ends_with('\n');
                let starts = lines.into_iter().filter(|(_, starts_line)| *starts_line);
                starts.filter_map(|(line, _)| indentation(&source[line])).chain(leads_to_code.then_some(0)).min()
            }
            Element::Directive(directive) => Ends::of_bodies(directive)
                .into_iter()
                .filter_map(|(body, ends)| self.least_indentation(source, body, ends))
                .min(),
            Element::Interpolation(_) => None,
        };
        ends.of_each(template).filter_map(of_element).min()
    }

    /// The lines of a literal, each with whether it still follows a line break.
    fn stripped(self, source: &str, literal: Range<usize>, ends: Ends) -> Vec<(Range<usize>, bool)> {
        let (mut lines, mut offset, mut starts_line) = (Vec::new(), literal.start, literal.start == self.start);
        for whole in source.get(literal.clone()).unwrap_or_default().split_inclusive('\n') {
            let line = if ends.start && offset == literal.start { whole.trim_start() } else { whole };
            offset += whole.len();
            let start = offset - line.len();
            let line = if ends.end && offset == literal.end { line.trim_end() } else { line };
            lines.push((start..start + line.len(), starts_line));
            starts_line = line.ends_with('\n');
        }
        lines
    }

    /// What remains of each line of a literal.
    pub fn lines(self, source: &str, literal: Range<usize>, ends: Ends) -> impl Iterator<Item = Range<usize>> {
        self.stripped(source, literal, ends).into_iter().map(move |(line, starts_line)| {
            let text = &source[line.clone()];
            let cut = if starts_line && indentation(text).is_some() { self.indent } else { 0 };
            line.start + text.chars().take(cut).map(char::len_utf8).sum::<usize>()..line.end
        })
    }
}
