//! This module checks the places where a format names an element of an earlier array, as in
//! `b[n]: a[i]..1e6`, and tells each list which arrays it reads in this way.

use super::builder::FormatBuilder;
use super::expression::Meaning;
use super::tokens::Parsed;
use crate::input::expr::{Expr, PartId};
use crate::input::format::Layout;
use crate::input::spelling::Spelling;

impl FormatBuilder {
    /// Looks for `a[i]` in the parts from `first` on, and adds `a` to the parallel arrays of the
    /// list that `i` counts. Fails unless `a` has one integer for each iteration of that list.
    pub fn link_elements(&mut self, first: PartId) -> Parsed<()> {
        for user in first..self.format.parts.len() {
            for element in self.format.names_in(user) {
                let list = self.format.list_around(user);
                let array = self.array_of_element(element).filter(|_| list != Some(element));
                let Some(array) = array else { continue };
                let Some(list) = list.filter(|list| self.is_parallel(array, *list)) else {
                    let name = self.format.name(array);
                    return Err(format!(
                        "`{name}[i]` needs an array of integers, and a list of the same length beside it, as in `b[n]: a[i]..9`"
                    ));
                };
                self.change_list(list, |list| list.parallel_arrays.push(array));
            }
        }
        Ok(())
    }

    /// Returns the declared array, string or grid whose first inner part is `id`. An expression
    /// names that part as `a[i]`. In a grid that part is the row, which the row's counter `i` also
    /// names.
    pub fn array_of_element(&self, id: PartId) -> Option<PartId> {
        let array = id.checked_sub(1)?;
        let is_declared = self.names.0.iter().any(|(_, meaning)| *meaning == Meaning::List(array));
        is_declared.then_some(array)
    }

    /// Whether `array` is an array of integers that has one for each iteration of `list`.
    fn is_parallel(&self, array: PartId, list: PartId) -> bool {
        let format = &self.format;
        let (Some(earlier), Some(later)) = (format.list(array), format.list(list)) else {
            return false;
        };
        let has_own_i = matches!(self.names.find("i"), Some(Meaning::Integer(id)) if format.field(id).is_some());
        let is_as_long =
            |count: &Expr| Some(count) == earlier.count.fixed() || *count == Expr::Name(array);
        earlier.layout == Layout::Words
            && format.field(array + 1).is_some_and(|field| field.spelling == Spelling::Integer)
            && later.count.fixed().is_some_and(is_as_long)
            && format.list_around(array) == format.list_around(list)
            && !has_own_i
    }
}
