//! The rows of a list.

use std::rc::Rc;

use serde_json::Value;

use super::{MOST_OPEN_ROWS, Painter, fold, labelled_group};
use crate::document::pointer;
use crate::form::{Item, Rows};
use crate::view::{Action, Node, button, element, id};

/// When a row grows, the browser lays out its siblings too. Blocks keep those few.
const ROWS_PER_BLOCK: usize = 20;

struct Row<'a> {
    list: &'a str,
    index: usize,
    id: u64,
    path: String,
}

impl Painter<'_> {
    pub(super) fn rows<'a>(&mut self, rows: &Rows<'a>, list: &str) -> Node {
        let (mut node, length) = (element("div", "rows"), rows.values.len());
        let group = self.kept.outdated(list);
        let last = group.as_ref().and_then(|group| group.find(&|inner| inner.key == node.key));
        let mut stale = self.stale.rows(list, length).into_iter().peekable();
        for (number, values) in rows.values.chunks(ROWS_PER_BLOCK).enumerate() {
            let first = number * ROWS_PER_BLOCK;
            let last = last.and_then(|last| last.children.get(number));
            if let Some(last) = last.filter(|_| stale.peek().is_none_or(|index| *index >= first + values.len())) {
                node.children.push(last.clone());
                continue;
            }
            let mut block = Node { key: number as u64, ..element("div", "block") };
            for (index, value) in (first..).zip(values) {
                let is_stale = stale.next_if_eq(&index).is_some();
                let kept = last.filter(|_| !is_stale).and_then(|last| last.children.get(index - first).cloned());
                block.children.push(kept.unwrap_or_else(|| Rc::new(self.row(rows, list, index, value))));
            }
            node = node.child(block);
        }
        node
    }

    fn row<'a>(&mut self, rows: &Rows<'a>, list: &str, index: usize, value: &'a Value) -> Node {
        let id = self.editor.draft.notes.row_id(list, rows.values.len(), index);
        let row = Row { list, index, id, path: pointer::item(list, index) };
        match &rows.summary {
            Some(summary) => self.folding_row(rows, &row, value, &summary(&row.path, value)),
            None => self.plain_row(rows, &row, value),
        }
    }

    fn plain_row<'a>(&mut self, rows: &Rows<'a>, row: &Row, value: &'a Value) -> Node {
        let name = format!("{} {}{}", rows.noun, row.index + 1, self.owner);
        let mut items = (rows.body)(&row.path, value);
        let class = match &mut items[..] {
            [Item::Field(only)] => {
                (only.label, only.description) = (format!("{} {}", only.label, row.index + 1), None);
                "item"
            }
            _ => "item boxed",
        };
        let body = self.row_body(&items, row, &name);
        Node { key: row.id, ..labelled_group(class, &name).child(body).maybe(self.remove_row_button(row, &name)) }
    }

    fn folding_row<'a>(&mut self, rows: &Rows<'a>, row: &Row, value: &'a Value, facts: &[String]) -> Node {
        let is_open = self.is_open(&row.path, rows.values.len() <= MOST_OPEN_ROWS);
        let badge = if is_open { None } else { self.board.take_badge(&row.path) };
        let (node, name) = self.row_head(&rows.noun, row, facts, is_open, badge);
        node.maybe(is_open.then(|| self.row_body(&(rows.body)(&row.path, value), row, &name)))
    }

    /// The row with its title line, and its name.
    fn row_head(
        &self,
        noun: &str,
        row: &Row,
        facts: &[String],
        is_open: bool,
        badge: Option<(&'static str, String)>,
    ) -> (Node, String) {
        let own_name = facts.first().filter(|name| !name.is_empty()).cloned();
        let name = format!("{noun} {}", own_name.clone().unwrap_or_else(|| (row.index + 1).to_string()));
        let details: Vec<_> = facts.iter().skip(1).filter(|fact| !fact.is_empty()).map(String::as_str).collect();
        let title = fold("fold", &row.path, is_open)
            .child(element("span", "title").text(own_name.unwrap_or_else(|| format!("Unnamed {noun}"))))
            .child(element("span", "facts").text(details.join(" · ")))
            .maybe(badge.map(|(class, text)| element("span", class).text(text)));
        let copy = (!self.is_locked).then(|| {
            let action = Action::AddRow { list: row.list.to_owned(), copy_of: Some(row.index) };
            icon_button("icon duplicate", id("duplicate", &row.path), format!("Duplicate {name}"), action)
        });
        let head = element("div", "head").child(title).maybe(copy).maybe(self.remove_row_button(row, &name));
        (Node { key: row.id, ..labelled_group("row", &name).child(head) }, name)
    }

    fn row_body(&mut self, items: &[Item], row: &Row, name: &str) -> Node {
        let owner = std::mem::replace(&mut self.owner, format!(" of {name}"));
        let place = std::mem::replace(&mut self.board.place, row.path.clone());
        let body = self.items(element("div", "body"), items).maybe(self.take_messages(&row.path).node);
        (self.owner, self.board.place) = (owner, place);
        body
    }

    fn remove_row_button(&self, row: &Row, name: &str) -> Option<Node> {
        self.remove_button(
            &row.path,
            name,
            Action::RemoveRow { list: row.list.to_owned(), index: row.index, name: name.to_owned() },
        )
    }

    pub(super) fn remove_button(&self, path: &str, name: &str, action: Action) -> Option<Node> {
        (!self.is_locked).then(|| icon_button("icon remove", id("remove", path), format!("Remove {name}"), action))
    }
}

fn icon_button(class: &'static str, id: String, name: String, action: Action) -> Node {
    button(class, id, action).attribute("title", name.clone()).attribute("aria-label", name)
}
