//! What keeps the source plain to read, as far as a program can tell.

use super::source::{Source, SourceFile};
use syn::visit::{self, Visit};

const MOST_FIELDS: usize = 12;

/// A larger struct says why in a line of its documentation that starts like this.
const REASON: &str = "Many fields:";

/// What a module's opening has at least: a title and a sentence.
const LEAST_OPENING_LINES: usize = 2;

#[derive(Default)]
struct Faults(Vec<String>);

impl Visit<'_> for Faults {
    fn visit_item_struct(&mut self, item: &syn::ItemStruct) {
        let has_reason = documentation(&item.attrs).iter().any(|line| line.starts_with(REASON));
        if item.fields.len() > MOST_FIELDS && !has_reason {
            self.0.push(format!("{} has {} fields", item.ident, item.fields.len()));
        }
    }

    fn visit_expr_assign(&mut self, assignment: &syn::ExprAssign) {
        if matches!((&*assignment.left, &*assignment.right), (syn::Expr::Tuple(_), syn::Expr::Tuple(_))) {
            self.0.push("several assignments are one statement".into());
        }
        visit::visit_expr_assign(self, assignment);
    }
}

/// The lines that are not blank.
fn documentation(attributes: &[syn::Attribute]) -> Vec<String> {
    let text = |attribute: &syn::Attribute| match &attribute.meta.require_name_value().ok()?.value {
        syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(text), .. }) => Some(text.value().trim().to_owned()),
        _ => None,
    };
    let lines = attributes.iter().filter(|attribute| attribute.path().is_ident("doc")).filter_map(text);
    lines.filter(|line| !line.is_empty()).collect()
}

fn faults(file: &SourceFile) -> Vec<String> {
    let mut found = Faults::default();
    found.visit_file(&file.syntax);
    if !file.is_test() && documentation(&file.syntax.attrs).len() < LEAST_OPENING_LINES {
        found.0.push("it does not open with a paragraph".into());
    }
    if !file.is_test() && file.text.contains("\"CELLARIUM_") {
        found.0.push("it reads a switch of its own from the environment".into());
    }
    found.0.into_iter().map(|fault| format!("{}: {fault}", file.name)).collect()
}

#[test]
fn the_source_is_plain() {
    let found: Vec<String> = Source::of_crate().0.iter().flat_map(faults).collect();
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn each_fault_is_noticed() {
    let count = |text: &str| faults(&SourceFile::parse("life/mod.rs", text)).len();
    let opened = |body: &str| count(&format!("//! A title.\n//!\n//! A sentence.\n{body}"));
    let large = format!("struct Large({});", "u8, ".repeat(MOST_FIELDS + 1));
    assert_eq!([opened(""), opened(&format!("/// {REASON} a shader wants them.\n{large}"))], [0; 2]);
    assert_eq!(count("//! A title."), 1);
    for body in [&large, "fn set() { (a, b) = (1, 2); }", "fn hook() { var(\"CELLARIUM_FAIL\"); }"] {
        assert_eq!(opened(body), 1, "{body}");
    }
}
