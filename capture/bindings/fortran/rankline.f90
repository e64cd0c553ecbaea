! Rankline's events for Fortran. Compile this file with the program; there is nothing to link.
! Each does nothing when the program is not being recorded.
module rankline
  use, intrinsic :: iso_c_binding
  implicit none
  private
  public :: rankline_event, rankline_name_event, rankline_begin, rankline_end, rankline_step

  interface rankline_event
    module procedure event_32_32, event_32_64, event_64_64
  end interface

  interface rankline_name_event
    module procedure name_event_32, name_event_64
  end interface

  interface
    function dlsym(library, symbol) bind(c, name='dlsym')
      import :: c_ptr, c_char, c_funptr
      type(c_ptr), value :: library
      character(kind=c_char), intent(in) :: symbol(*)
      type(c_funptr) :: dlsym
    end function
  end interface

  abstract interface
    subroutine takes_event(event_type, event_value) bind(c)
      import :: c_int32_t, c_int64_t
      integer(c_int32_t), value :: event_type
      integer(c_int64_t), value :: event_value
    end subroutine
    subroutine takes_type_name(event_type, name) bind(c)
      import :: c_int32_t, c_char
      integer(c_int32_t), value :: event_type
      character(kind=c_char), intent(in) :: name(*)
    end subroutine
    subroutine takes_name(name) bind(c)
      import :: c_char
      character(kind=c_char), intent(in) :: name(*)
    end subroutine
    subroutine takes_nothing() bind(c)
    end subroutine
  end interface

  integer, parameter :: EVENT = 1, NAME_EVENT = 2, BEGIN_REGION = 3, END_REGION = 4, STEP = 5
  character(len=10), parameter :: SYMBOLS(5) = [character(len=10) :: 'event', 'name_event', 'begin', 'end', 'step']
  ! Threads that race here all store the same values.
  type(c_funptr), save :: addresses(5) = c_null_funptr
  logical, save, volatile :: was_sought(5) = .false.

contains

  logical function is_present(which)
    integer, intent(in) :: which
    if (.not. was_sought(which)) then
      addresses(which) = dlsym(c_null_ptr, 'rankline_shim_'//trim(SYMBOLS(which))//c_null_char)
      was_sought(which) = .true.
    end if
    is_present = c_associated(addresses(which))
  end function

  subroutine event_32_64(event_type, event_value)
    integer(c_int32_t), intent(in) :: event_type
    integer(c_int64_t), intent(in) :: event_value
    procedure(takes_event), pointer :: record
    if (.not. is_present(EVENT)) return
    call c_f_procpointer(addresses(EVENT), record)
    call record(event_type, event_value)
  end subroutine

  subroutine event_32_32(event_type, event_value)
    integer(c_int32_t), intent(in) :: event_type, event_value
    call event_32_64(event_type, int(event_value, c_int64_t))
  end subroutine

  subroutine event_64_64(event_type, event_value)
    integer(c_int64_t), intent(in) :: event_type, event_value
    call event_32_64(int(event_type, c_int32_t), event_value)
  end subroutine

  subroutine name_event_32(event_type, name)
    integer(c_int32_t), intent(in) :: event_type
    character(len=*), intent(in) :: name
    procedure(takes_type_name), pointer :: record
    if (.not. is_present(NAME_EVENT)) return
    call c_f_procpointer(addresses(NAME_EVENT), record)
    call record(event_type, trim(name)//c_null_char)
  end subroutine

  subroutine name_event_64(event_type, name)
    integer(c_int64_t), intent(in) :: event_type
    character(len=*), intent(in) :: name
    call name_event_32(int(event_type, c_int32_t), name)
  end subroutine

  subroutine region_edge(which, name)
    integer, intent(in) :: which
    character(len=*), intent(in) :: name
    procedure(takes_name), pointer :: record
    if (.not. is_present(which)) return
    call c_f_procpointer(addresses(which), record)
    call record(trim(name)//c_null_char)
  end subroutine

  subroutine rankline_begin(name)
    character(len=*), intent(in) :: name
    call region_edge(BEGIN_REGION, name)
  end subroutine

  subroutine rankline_end(name)
    character(len=*), intent(in) :: name
    call region_edge(END_REGION, name)
  end subroutine

  subroutine rankline_step()
    procedure(takes_nothing), pointer :: record
    if (.not. is_present(STEP)) return
    call c_f_procpointer(addresses(STEP), record)
    call record()
  end subroutine
end module
