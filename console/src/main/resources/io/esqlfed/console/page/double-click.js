// Ignores the second half of a double click if the first put another control under the pointer.

let firstControl;

addEventListener('click', (event) => {
  const control = event.target.closest('a, button');
  if (event.detail <= 1) {
    firstControl = control;
  } else if (control && control !== firstControl) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });
