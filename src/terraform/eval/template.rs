//! Templates in strings, heredocs and files.

use std::rc::Rc;

use hcl_edit::Span;
use hcl_edit::template::{Directive, Element, StringTemplate, Template};

use super::expression::{any_iteration, iterations};
use super::whitespace::{Ends, Raw};
use super::{Evaluator, Scope};
use crate::terraform::fault::{Outcome, attempt};
use crate::terraform::fingerprint::Fingerprint;
use crate::terraform::limits::{MOST_VALUE_BYTES, too_large};
use crate::terraform::place::{File, Place, Text};
use crate::terraform::syntax::syntax_fault;
use crate::terraform::unknown::{Causes, Hint, Unknown};
use crate::terraform::value::{BYTES_PER_VALUE, Data, Val};

#[derive(Default)]
struct Rendering {
    /// Set for a heredoc or a file, whose literals are read from the source.
    raw: Option<Raw>,
    text: Text,
    unknown: Causes,
    /// What each unknown part rests on, by its offset in the text.
    holes: Vec<(usize, Fingerprint)>,
    is_sensitive: bool,
}

impl Rendering {
    /// Returns whether the value is known.
    fn takes(&mut self, value: &Val) -> bool {
        self.is_sensitive |=
            value.is_sensitive || (matches!(value.data, Data::Encoded(_)) && value.contents().has_secret);
        let unknown = value.if_unknown();
        unknown.iter().for_each(|unknown| self.unknown = unknown.contents().unknown.and(&self.unknown));
        self.holes.extend(unknown.is_some().then(|| (self.text.content.len(), value.fingerprint())));
        unknown.is_none()
    }

    fn fingerprint(&self) -> Fingerprint {
        self.holes.iter().map(|(offset, hole)| hole.with(offset)).collect::<Fingerprint>().with(&self.text.content)
    }

    fn finish(self) -> Val {
        let Some(((first, _), (last, _))) = self.holes.first().zip(self.holes.last()) else {
            return Val::from(Data::Text(Rc::new(self.text))).sensitive_if(self.is_sensitive);
        };
        let hint = Hint::Between(self.text.content[..*first].to_owned(), self.text.content[*last..].to_owned());
        let unknown = Unknown { rests_on: self.fingerprint(), causes: self.unknown, hint: Some(Rc::new(hint)) };
        Val::from(unknown).sensitive_if(self.is_sensitive)
    }

    fn push_literal(&mut self, literal: &str, place: &Place, ends: Ends) {
        let (Some(raw), Place::Code { file, span, .. }) = (self.raw, place) else {
            let literal = if ends.start { literal.trim_start() } else { literal };
            return self.text.push(if ends.end { literal.trim_end() } else { literal }, place.as_whole());
        };
        for line in raw.lines(&file.text, span.clone(), ends) {
            let written = &file.text[line.clone()];
            let unescaped = written.replace("$${", "${").replace("%%{", "%{");
            self.text.push(&unescaped, file.place(Some(line), unescaped == written));
        }
    }
}

impl Evaluator<'_> {
    /// A lone interpolation keeps its type.
    pub(super) fn template(&self, scope: &Scope, template: &Template, raw: Option<Raw>) -> Outcome<Val> {
        match template.as_single_element() {
            Some(Element::Interpolation(only)) => self.eval(scope, &only.expr),
            _ => self.rendered(scope, template, raw),
        }
    }

    fn rendered(&self, scope: &Scope, template: &Template, raw: Option<Raw>) -> Outcome<Val> {
        let mut rendering = Rendering { raw, ..Rendering::default() };
        self.render(scope, template, Ends::default(), &mut rendering)?;
        Ok(rendering.finish())
    }

    /// Notes what a body rests on, where it is not known whether or how often it is rendered.
    fn render_unknown(&self, scope: &Scope, (body, ends): (&Template, Ends), into: &mut Rendering) -> Outcome<()> {
        let mut rendering = Rendering { raw: into.raw, ..Rendering::default() };
        let rests_on = match attempt(self.render(scope, body, ends, &mut rendering))? {
            Some(()) => rendering.fingerprint(),
            None => self.trace(scope, &body.iter().cloned().collect::<StringTemplate>().into())?,
        };
        into.holes.push((into.text.content.len(), rests_on));
        Ok(())
    }

    pub(super) fn template_in_json(&self, scope: &Scope, text: &str, json: &Val) -> Outcome<Val> {
        if !text.contains("${") && !text.contains("%{") {
            return Ok(json.clone());
        }
        let file = File::within(&json.place);
        let template = hcl_edit::parser::parse_template(text).map_err(|error| syntax_fault(&error, &file))?;
        let value = self.template(&Scope { file, ..scope.clone() }, &template, None)?;
        Ok(Val { entry: json.entry.clone(), ..value.or_at(&json.place.as_whole()) })
    }

    fn render(&self, scope: &Scope, template: &Template, ends: Ends, into: &mut Rendering) -> Outcome<()> {
        for (element, ends) in ends.of_each(template) {
            let length = into.text.content.len();
            match element {
                Element::Literal(literal) => into.push_literal(literal, &scope.file.place(element.span(), false), ends),
                Element::Interpolation(interpolation) => {
                    let value = self.eval(scope, &interpolation.expr)?;
                    if into.takes(&value) {
                        into.text
                            .push(&value.as_text().map_err(|fault| fault.or_at(&value.place))?, value.place.as_whole());
                    }
                }
                Element::Directive(directive) => self.follow_directive(scope, directive, into)?,
            }
            self.spend(1 + (into.text.content.len() - length) / BYTES_PER_VALUE)?;
            if into.text.content.len() > MOST_VALUE_BYTES {
                return too_large();
            }
        }
        Ok(())
    }

    fn follow_directive(&self, scope: &Scope, directive: &Directive, into: &mut Rendering) -> Outcome<()> {
        let bodies = Ends::of_bodies(directive);
        match directive {
            Directive::If(it) => {
                let condition = self.eval(scope, &it.if_expr.cond_expr)?;
                if !into.takes(&condition) {
                    return bodies.into_iter().try_for_each(|body| self.render_unknown(scope, body, into));
                }
                let branch = bodies.get(usize::from(!condition.as_bool()?));
                branch.map_or(Ok(()), |(template, ends)| self.render(scope, template, *ends, into))
            }
            Directive::For(it) => {
                let (head, ends) = (&it.for_expr, bodies[0].1);
                let collection = self.eval(scope, &head.collection_expr)?;
                let key_name = head.key_var.as_deref().map(|it| it.as_str());
                if !into.takes(&collection) {
                    let scope = any_iteration(scope, &collection, &collection, key_name, &head.value_var);
                    return self.render_unknown(&scope, (&head.template, ends), into);
                }
                let scopes = iterations(scope, &collection, key_name, &head.value_var)?;
                self.spend(scopes.len())?;
                scopes.iter().try_for_each(|scope| self.render(scope, &head.template, ends, into))
            }
        }
    }
}
