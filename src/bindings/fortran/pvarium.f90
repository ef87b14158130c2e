! The Fortran module over pvarium.h: regions, and a program's own counters, timers and cvars.
!
! Compile this file with your program, as Fortran 2008. It needs no library, but for -ldl before
! glibc 2.34. Without pvarium in the process nothing is published, and all still works.
module pvarium
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: pvarium_region_begin, pvarium_region_end, pvarium_publish, pvarium_add, &
            pvarium_timer_begin, pvarium_timer_end, pvarium_value

  ! What pvarium_publish gives in `status`. For the last two it has said why on standard error.
  integer, parameter, public :: PVARIUM_OK = 0, PVARIUM_ABSENT = 1, PVARIUM_INVALID = 2, &
                                PVARIUM_NO_MEMORY = 3

  ! The numbers and the structs of pvarium.h.
  integer(c_int), parameter :: ROW_PVAR = 2, ROW_INT = 4, ROW_BOOL = 5, ROW_DOUBLE = 7
  integer(c_int), parameter :: TYPE_INT = 1, TYPE_UINT64 = 3, TYPE_DOUBLE = 4, &
                               TYPE_TIMER = 7
  integer(c_int), parameter :: CLASS_COUNTER = 7, CLASS_TIMER = 9, SCOPE_LOCAL = 19

  type, bind(c) :: c_api
    integer(c_size_t) :: size
    type(c_funptr) :: publish, withdraw, region_begin, region_end
  end type

  type, bind(c) :: c_row
    integer(c_int) :: kind = 0, flags = 0
    type(c_ptr) :: name = c_null_ptr, description = c_null_ptr, unit = c_null_ptr, &
                   parent = c_null_ptr
    integer(c_int) :: type = 0
    integer(c_size_t) :: count = 1, stride = 0
    type(c_ptr) :: storage = c_null_ptr, callbacks_and_choices(3) = c_null_ptr
    integer(c_int64_t) :: low = 0, high = 0
    real(c_double) :: real_low = 0, real_high = 0
    type(c_ptr) :: rest(5) = c_null_ptr
  end type

  type, bind(c) :: c_table
    integer(c_size_t) :: size
    type(c_ptr) :: provider, rows
    integer(c_size_t) :: row_size, row_count
  end type

  type, bind(c) :: c_timer
    integer(c_int) :: watchers = 0
    type(c_ptr) :: link = c_null_ptr
    type(c_funptr) :: begin = c_null_funptr, end = c_null_funptr
  end type

  ! Each points to storage that is never freed, so it may be a local variable and may be copied.
  ! It must be published before any other use.
  type, public :: pvarium_counter
    private
    integer(c_int64_t), pointer :: total => null()
  end type

  type, public :: pvarium_timer
    private
    type(c_timer), pointer :: timer => null()
  end type

  type, public :: pvarium_integer_cvar
    private
    integer(c_int), pointer :: value => null()
  end type

  type, public :: pvarium_real_cvar
    private
    real(c_double), pointer :: value => null()
  end type

  type, public :: pvarium_logical_cvar
    private
    integer(c_int), pointer :: value => null()
  end type

  interface pvarium_publish
    module procedure publish_counter, publish_timer, publish_integer, publish_real, publish_logical
  end interface

  interface pvarium_add
    module procedure add_narrow, add_wide
  end interface

  interface pvarium_value
    module procedure counter_value, integer_value, real_value, logical_value
  end interface

  interface
    type(c_ptr) function dlsym(handle, name) bind(c)
      import
      type(c_ptr), value :: handle
      character(kind=c_char), intent(in) :: name(*)
    end function
  end interface

  abstract interface
    subroutine region_function(name) bind(c)
      import
      character(kind=c_char), intent(in) :: name(*)
    end subroutine

    integer(c_int) function publish_function(table, error, error_size) bind(c)
      import
      type(c_ptr), value :: table, error
      integer(c_size_t), value :: error_size
    end function

    integer(c_int64_t) function begin_function() bind(c)
      import
    end function

    subroutine end_function(timer, began) bind(c)
      import
      type(c_ptr), value :: timer
      integer(c_int64_t), value :: began
    end subroutine
  end interface

contains

  ! Null without pvarium, or with one that is too old to have regions.
  function find_api() result(api)
    type(c_api), pointer :: api
    type(c_ptr), save :: address = c_null_ptr
    logical, save :: is_known = .false.
    if (.not. is_known) address = dlsym(c_null_ptr, "pvarium_api_v1" // c_null_char)
    is_known = .true.
    api => null()
    if (.not. c_associated(address)) return
    call c_f_pointer(address, api)
    if (api%size < c_sizeof(api)) api => null()
  end function

  subroutine mark_region(name, begins)
    character(*), intent(in) :: name
    logical, intent(in) :: begins
    type(c_api), pointer :: api
    procedure(region_function), pointer :: mark
    api => find_api()
    if (.not. associated(api)) return
    if (begins) call c_f_procpointer(api%region_begin, mark)
    if (.not. begins) call c_f_procpointer(api%region_end, mark)
    call mark(trim(name) // c_null_char)
  end subroutine

  subroutine pvarium_region_begin(name)
    character(*), intent(in) :: name
    call mark_region(name, .true.)
  end subroutine

  subroutine pvarium_region_end(name)
    character(*), intent(in) :: name
    call mark_region(name, .false.)
  end subroutine

  subroutine publish_row(given, name, description, unit, provider, status)
    type(c_row), intent(in) :: given
    character(*), intent(in) :: name, description
    character(*), intent(in), optional :: unit, provider
    integer, intent(out), optional :: status
    character(:, kind=c_char), allocatable, target :: c_name, c_description, c_unit, c_provider
    type(c_row), target :: row
    type(c_table), pointer :: table
    type(c_api), pointer :: api
    procedure(publish_function), pointer :: publish
    integer :: outcome
    outcome = PVARIUM_ABSENT
    api => find_api()
    if (associated(api)) then
      row = given
      c_name = trim(name) // c_null_char
      c_description = trim(description) // c_null_char
      c_provider = "application" // c_null_char
      if (present(provider)) c_provider = trim(provider) // c_null_char
      row%name = c_loc(c_name)
      row%description = c_loc(c_description)
      if (present(unit)) then
        c_unit = trim(unit) // c_null_char
        row%unit = c_loc(c_unit)
      end if
      allocate (table)
      table = c_table(c_sizeof(table), c_loc(c_provider), c_loc(row), c_sizeof(row), 1)
      call c_f_procpointer(api%publish, publish)
      outcome = publish(c_loc(table), c_null_ptr, 0_c_size_t)
    end if
    if (present(status)) status = outcome
  end subroutine

  subroutine publish_counter(counter, name, description, unit, provider, status)
    type(pvarium_counter), intent(out) :: counter
    character(*), intent(in) :: name, description, unit
    character(*), intent(in), optional :: provider
    integer, intent(out), optional :: status
    allocate (counter%total, source=0_c_int64_t)
    call publish_row(c_row(kind=ROW_PVAR, flags=CLASS_COUNTER, type=TYPE_UINT64, &
                           stride=c_sizeof(counter%total), storage=c_loc(counter%total)), &
                     name, description, unit, provider, status)
  end subroutine

  subroutine publish_timer(timer, name, description, provider, status)
    type(pvarium_timer), intent(out) :: timer
    character(*), intent(in) :: name, description
    character(*), intent(in), optional :: provider
    integer, intent(out), optional :: status
    allocate (timer%timer)
    call publish_row(c_row(kind=ROW_PVAR, flags=CLASS_TIMER, type=TYPE_TIMER, &
                           stride=c_sizeof(timer%timer), storage=c_loc(timer%timer)), &
                     name, description, provider=provider, status=status)
  end subroutine

  subroutine publish_integer(cvar, name, description, default, low, high, provider, status)
    type(pvarium_integer_cvar), intent(out) :: cvar
    character(*), intent(in) :: name, description
    integer(c_int), intent(in) :: default, low, high
    character(*), intent(in), optional :: provider
    integer, intent(out), optional :: status
    allocate (cvar%value, source=default)
    call publish_row(c_row(kind=ROW_INT, flags=SCOPE_LOCAL, type=TYPE_INT, low=low, high=high, &
                           stride=c_sizeof(default), storage=c_loc(cvar%value)), &
                     name, description, provider=provider, status=status)
  end subroutine

  subroutine publish_real(cvar, name, description, default, low, high, provider, status)
    type(pvarium_real_cvar), intent(out) :: cvar
    character(*), intent(in) :: name, description
    real(c_double), intent(in) :: default, low, high
    character(*), intent(in), optional :: provider
    integer, intent(out), optional :: status
    allocate (cvar%value, source=default)
    call publish_row(c_row(kind=ROW_DOUBLE, flags=SCOPE_LOCAL, type=TYPE_DOUBLE, real_low=low, &
                           real_high=high, stride=c_sizeof(default), storage=c_loc(cvar%value)), &
                     name, description, provider=provider, status=status)
  end subroutine

  subroutine publish_logical(cvar, name, description, default, provider, status)
    type(pvarium_logical_cvar), intent(out) :: cvar
    character(*), intent(in) :: name, description
    logical, intent(in) :: default
    character(*), intent(in), optional :: provider
    integer, intent(out), optional :: status
    allocate (cvar%value, source=merge(1_c_int, 0_c_int, default))
    call publish_row(c_row(kind=ROW_BOOL, flags=SCOPE_LOCAL, type=TYPE_INT, &
                           stride=c_sizeof(cvar%value), storage=c_loc(cvar%value)), &
                     name, description, provider=provider, status=status)
  end subroutine

  ! Threads may add at the same time if this file is compiled with OpenMP.
  subroutine add_wide(counter, amount)
    type(pvarium_counter), intent(in) :: counter
    integer(c_int64_t), intent(in) :: amount
    integer(c_int64_t), pointer :: total
    total => counter%total
    !$omp atomic
    total = total + amount
  end subroutine

  subroutine add_narrow(counter, amount)
    type(pvarium_counter), intent(in) :: counter
    integer(c_int32_t), intent(in) :: amount
    call add_wide(counter, int(amount, c_int64_t))
  end subroutine

  ! Give `began` to pvarium_timer_end. No clock is read unless a tool or a dump wants the timer.
  subroutine pvarium_timer_begin(timer, began)
    type(pvarium_timer), intent(in) :: timer
    integer(c_int64_t), intent(out) :: began
    type(c_timer), pointer, volatile :: shared
    procedure(begin_function), pointer :: begin
    began = 0
    shared => timer%timer
    if (shared%watchers == 0) return
    call c_f_procpointer(shared%begin, begin)
    began = begin()
  end subroutine

  subroutine pvarium_timer_end(timer, began)
    type(pvarium_timer), intent(in) :: timer
    integer(c_int64_t), intent(in) :: began
    procedure(end_function), pointer :: end
    if (began == 0) return
    call c_f_procpointer(timer%timer%end, end)
    call end(c_loc(timer%timer), began)
  end subroutine

  ! Another thread may be setting a cvar, so these read it anew each time.
  integer(c_int64_t) function counter_value(counter)
    type(pvarium_counter), intent(in) :: counter
    counter_value = counter%total
  end function

  integer(c_int) function integer_value(cvar)
    type(pvarium_integer_cvar), intent(in) :: cvar
    integer(c_int), pointer, volatile :: value
    value => cvar%value
    integer_value = value
  end function

  real(c_double) function real_value(cvar)
    type(pvarium_real_cvar), intent(in) :: cvar
    real(c_double), pointer, volatile :: value
    value => cvar%value
    real_value = value
  end function

  logical function logical_value(cvar)
    type(pvarium_logical_cvar), intent(in) :: cvar
    integer(c_int), pointer, volatile :: value
    value => cvar%value
    logical_value = value /= 0
  end function
end module
