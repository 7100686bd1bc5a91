mod inferring;
mod making;
mod problems;
mod shrinking;
mod syntax;
